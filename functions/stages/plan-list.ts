// The one step that looks at the files that a job names. All that follows goes by their stamps.

import { sum } from '../../shared/base/arrays/columns.ts';
import { mapConcurrently } from '../../shared/base/concurrently.ts';
import { build } from '../../shared/base/packaged.ts';
import { batchSources, defaultShardSize, textBytes } from '../../shared/input/sources.ts';
import { findFile, type TextEntry } from '../../shared/input/word-list.ts';
import type { Job } from '../../shared/run/job.ts';
import { listSources } from '../../shared/run/list-sources.ts';
import { requireFree } from '../../shared/run/protect.ts';
import { absolute } from '../../shared/store/location.ts';
import type { Entry } from '../../shared/store/store.ts';
import { fingerprintOf } from '../../shared/store/work.ts';
import { singleStep } from '../engine/fan-out.ts';
import type { NamedFile } from '../engine/stage.ts';
import { putSkipped } from './plan-skipped.ts';

export interface ListInput {
  job: Job;
  named: NamedFile[];
  /** The files that the run may publish. */
  results: string[];
}

/** The same in any order, and from any working folder. */
const stampOf = (entries: Entry[]) =>
  fingerprintOf(entries.map(({ location, stamp }) => `${absolute(location)} ${stamp}`).sort());

export const list = {
  ...singleStep('list', async ({ job, named, results }: ListInput, work) => {
    const { store } = work;
    const { encoding, fold, out } = job;
    const { sources, strays } = await listSources(store, job.inputs, out);
    const files: Partial<Record<string, TextEntry>> = {};
    const read: Record<string, Entry[]> = { inputs: sources };
    for (const { option, location, names } of named) {
      if (names === 'corpus') read[option] = (await listSources(store, [location], out)).sources;
      else {
        const file = await findFile(store, location);
        [read[option], files[option]] = [[file], { ...file, encoding, fold }];
      }
    }
    await requireFree(store, out, results, Object.values(read).flat());
    const stamps: Partial<Record<string, string>> = {};
    for (const [option, entries] of Object.entries(read)) stamps[option] = stampOf(entries);

    const shardSize = job.shardSize ?? defaultShardSize(sum(sources.map(textBytes)));
    const batches = batchSources(sources, shardSize);
    const fingerprint = fingerprintOf(sources);
    const home = work.at(`sources-${fingerprintOf([build().fingerprint, fingerprint, shardSize])}`);
    await mapConcurrently(batches, (batch, i) => home.putJson(`${i}`, batch));

    const bytes = sum(sources.map(({ size }) => size));
    return {
      inputs: { locations: job.inputs, files: sources.length, bytes, fingerprint },
      skipped: await putSkipped(home, `skipped-${fingerprintOf(strays)}`, strays),
      ...{ files, stamps, shardSize, folder: home.folder, batches: batches.length },
    };
  }),
  uncached: true,
};
