import type { Outcome } from '../../functions/aws/lambda.ts';
import { mapConcurrently } from '../../shared/base/concurrently.ts';
import type { Job } from '../../shared/run/job.ts';
import { commitChange, incomingAt, planChange, saveEarlier } from '../../shared/run/publish.ts';
import { RunFolder, type RunRecord } from '../../shared/run/run-folder.ts';
import { anyStore } from '../../shared/store/any-store.ts';
import { holdFolder } from '../runner/hold-folder.ts';
import { stoppable } from '../runner/signals.ts';
import { bytesIn } from './parcels.ts';
import { showTransfer } from './transfer.ts';

/**
 * Brings a finished run's results to `job.out`, if that is not where they are. The rest of `job` is
 * how the user put it, for the record.
 */
export async function download(
  aws: Outcome & { execution: string },
  job: Pick<Job, 'out'>,
): Promise<RunRecord> {
  const remote = await RunFolder.open(anyStore, aws.out);
  const { out } = job;
  if (out === aws.out) return remote.record;
  const record = { ...remote.record, job: { ...remote.record.job, ...job }, aws };
  const listed = await anyStore.list(aws.out);
  const sizes = new Map(listed.map(({ location, size }) => [location, size]));

  return stoppable((signal) =>
    holdFolder(anyStore, out, async (holder) => {
      const change = await planChange(anyStore, record, holder);
      await showTransfer('Download', bytesIn(listed), async (advance) => {
        await mapConcurrently(change.incoming, async (path) => {
          signal.throwIfAborted();
          await remote.at(path, (from) => anyStore.copy(from, incomingAt(change, path)));
          advance(sizes.get(`${aws.out}/${path}`) ?? 0);
        });
      });
      await mapConcurrently(change.saved, (path) => saveEarlier(anyStore, change, path));
      await commitChange(anyStore, change);
      return change.record;
    }),
  );
}
