import { flagOf } from '../../shared/run/job-command.ts';

/** Opens a run whose errors name options by their flags. */
export async function openForCommand(dir: string) {
  const { OpenedRun } = await import('../../shared/query/opened-run.ts');
  return OpenedRun.open(dir, (key) => (key === 'word' ? 'a word' : flagOf(key)));
}
