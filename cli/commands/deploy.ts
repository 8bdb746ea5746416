import { InvalidArgumentError, type Command } from 'commander';
import { DEFAULT_MEMORY_MB, MEMORY_MB } from '../../functions/aws/settings.ts';
import type { DeployFlags } from '../aws/deployment.ts';
import { stackOption } from '../aws/stack-option.ts';

function bucketName(text: string): string {
  const name = /^(?:s3:\/\/)?([a-z0-9][a-z0-9.-]{1,61}[a-z0-9])\/?$/.exec(text)?.[1];
  if (name) return name;
  throw new InvalidArgumentError("Give a bucket's name, with no key after it.");
}

function megabytes(text: string): string {
  const { least, most } = MEMORY_MB;
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return text;
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
}

export function addDeploy(program: Command): void {
  program
    .command('deploy')
    .description('create or update the stack in your AWS account')
    .option('--bucket <name>', 'use this bucket of yours (default: make one)', bucketName)
    .option(
      '--read-bucket <name>',
      'let the stack read corpora in this bucket too; may be repeated',
      (text, names: string[] = []) => [...names, bucketName(text)],
    )
    .option('--memory <MB>', `for each task (default: ${DEFAULT_MEMORY_MB})`, megabytes)
    .option('--bootstrap', 'first prepare the account and region for CDK, which is needed once')
    .option('--yes', 'do not ask before creating roles')
    .addOption(stackOption())
    .action(async (flags: DeployFlags) => (await import('../aws/deployment.ts')).deploy(flags));
}
