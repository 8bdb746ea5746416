import { Option, type Command } from 'commander';
import { InputError } from '../../shared/base/errors.ts';
import { stackOption } from '../aws/stack-option.ts';
import type { StatusFlags } from '../aws/status.ts';

export function addStatus(program: Command): void {
  program
    .command('status')
    .description('list the runs on AWS, or show, follow or stop one')
    .argument('[run]', "a run's name")
    .option('--follow', 'show its progress until it ends')
    .option('--out <dir>', 'follow it, and download its results here')
    .addOption(new Option('--stop', 'stop it').conflicts(['follow', 'out']))
    .addOption(stackOption())
    .action(status);
}

async function status(run: string | undefined, flags: StatusFlags): Promise<void> {
  if (flags.out === '') throw new InputError('--out must be the folder for the results.');
  if (run === undefined && (flags.follow || flags.stop || flags.out))
    throw new InputError('Name the run. "dapei status" lists them.');
  await (await import('../aws/status.ts')).showStatus(run, flags);
}
