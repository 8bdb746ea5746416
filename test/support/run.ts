import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { followWorkflow } from '../../cli/runner/follow-workflow.ts';
import { holdFolder } from '../../cli/runner/hold-folder.ts';
import { Steps } from '../../functions/engine/steps.ts';
import { WORKFLOW } from '../../functions/workflow.ts';
import { folderStore } from '../../shared/store/folder-store.ts';
import { folderWith } from './files.ts';

export const CLI = resolve('dist/dapei.cjs');

/** Runs the built command. */
export const dapei = (...args) =>
  spawnSync(process.execPath, [CLI, ...args.map(String)], { encoding: 'utf8', maxBuffer: 1 << 28 });

/** Runs the built command on a corpus, and returns the run folder. */
export function runCli(inputs, ...flags) {
  const out = folderWith();
  const { status, stderr } = dapei('run', ...[inputs].flat(), '--out', out, ...flags);
  if (status !== 0) throw new Error(stderr);
  return out;
}

/** Runs the workflow from source on this thread, which is quicker, and returns the run folder. */
export async function runJob(inputs, options = {}, store = folderStore) {
  const job = WORKFLOW.parseJob({
    inputs: [inputs].flat(),
    only: ['pairs'],
    out: options.out ?? folderWith(),
    ...options,
  });
  const steps = new Steps(WORKFLOW, store);
  const executor = { run: (step, event) => steps[step](event) };
  await holdFolder(store, job.out, (holder) =>
    followWorkflow([executor], { job, work: `${job.out}/work`, run: holder.id, holder }, 'publish'),
  );
  return job.out;
}
