import { parentPort } from 'node:worker_threads';
import * as steps from '../functions/steps.ts';
import { toFailure, type Failure } from '../shared/errors.ts';
import { anyStore } from '../shared/store/any-store.ts';

export type Steps = Pick<typeof steps, 'start' | 'plan' | 'task' | 'merge'>;
export type Outcome = { value: unknown } | { failure: Failure };

async function perform({ step, event }: { step: keyof Steps; event: never }): Promise<Outcome> {
  try {
    return { value: await steps[step](anyStore, event) };
  } catch (error) {
    return { failure: toFailure(error) };
  }
}

parentPort?.on('message', (request: Parameters<typeof perform>[0]) => {
  void perform(request).then((outcome) => parentPort?.postMessage(outcome));
});
