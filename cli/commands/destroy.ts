import type { Command } from 'commander';
import type { DestroyFlags } from '../aws/deployment.ts';
import { stackOption } from '../aws/stack-option.ts';

export function addDestroy(program: Command): void {
  program
    .command('destroy')
    .description('remove the stack from your AWS account, but keep its bucket')
    .option('--yes', 'do not ask first')
    .addOption(stackOption())
    .action(async (flags: DestroyFlags) => (await import('../aws/deployment.ts')).destroy(flags));
}
