import { project } from '../../functions/aws/projection.ts';
import { DEFAULT_MEMORY_MB, DEFAULT_WORKERS, STEP_SECONDS } from '../../functions/aws/settings.ts';
import { sum } from '../../shared/base/arrays/columns.ts';
import { counted, grouped, mebibytes } from '../../shared/base/text/wording.ts';
import { textBytes } from '../../shared/input/sources.ts';
import type { Job } from '../../shared/run/job.ts';
import { listSources } from '../../shared/run/list-sources.ts';
import { anyStore } from '../../shared/store/any-store.ts';
import { isOnS3 } from '../../shared/store/location.ts';
import { printTable } from '../output/print-table.ts';
import { duration, print } from '../output/terminal.ts';
import { describeUsage } from './bill.ts';
import { bytesIn, groupSources } from './parcels.ts';

/** Says what a job would take on AWS. It only lists the inputs, and needs no stack. */
export async function printProjection(job: Job): Promise<void> {
  const { sources } = await listSources(anyStore, job.inputs, job.out);
  const local = sources.filter(({ location }) => !isOnS3(location));
  const parcels = groupSources(local, job.inputs).flatMap((group) => group.parcels);
  const bytes = sum(sources.map(textBytes));
  const files = Math.max(1, sources.length - local.length + parcels.length);
  const projected = project(job, { files, bytes: Math.max(1, bytes) });

  const rows = Object.entries({ ...projected.stages, all: projected }).map(
    ([stage, { tasks, seconds }]) => [stage, grouped(tasks), duration(seconds)],
  );
  printTable(['stage', 'tasks', 'time'], rows, 1);
  const words = Number(projected.words.toPrecision(2));
  const lines = [
    '',
    `Projected for about ${counted(words, 'word')} and ${counted(job.workers ?? DEFAULT_WORKERS, 'worker')}, with nothing cached.`,
    local.length > 0 &&
      `To upload first: ${counted(local.length, 'file')} (${mebibytes(bytesIn(local))}) as ${counted(parcels.length, 'object')}.`,
    describeUsage(projected.usage),
    projected.megabytes > DEFAULT_MEMORY_MB &&
      `Warning: a step may need ${grouped(Math.round(projected.megabytes))} MB, and has ${grouped(DEFAULT_MEMORY_MB)} by default. Raise --min-count, or deploy with more --memory.`,
    projected.longestStep.seconds > STEP_SECONDS &&
      `Warning: a step of "${projected.longestStep.stage}" may need ${duration(projected.longestStep.seconds)}, and has ${duration(STEP_SECONDS)}. Leave its product out with --only, or use less text.`,
    'Nothing was uploaded or started.',
  ];
  print(`${lines.filter((line) => line !== false).join('\n')}\n`);
}
