import { parentPort } from 'node:worker_threads';
import { Steps } from '../../functions/engine/steps.ts';
import { WORKFLOW } from '../../functions/workflow.ts';
import { toFailure, type Failure } from '../../shared/base/errors.ts';
import { anyStore } from '../../shared/store/any-store.ts';

export type Outcome = { value: unknown } | { failure: Failure };

const steps = new Steps(WORKFLOW, anyStore);

async function perform({ step, event }: { step: keyof Steps; event: never }): Promise<Outcome> {
  try {
    return { value: await steps[step](event) };
  } catch (error) {
    return { failure: toFailure(error) };
  }
}

parentPort?.on('message', (request: Parameters<typeof perform>[0]) => {
  void perform(request).then((outcome) => parentPort?.postMessage(outcome));
});
