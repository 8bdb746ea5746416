import type { Command } from 'commander';
import { number } from './flag-values.ts';

/** Which of a run's merges to take. */
export const addModelOptions = (command: Command): Command =>
  command
    .option('--measure <ami|mi>', "whose merges (default: the run's first)")
    .option('--round <n>', 'stop after this round (default: the last)', number);
