import { posix } from 'node:path';
import { InputError } from '../../shared/base/errors.ts';
import { findFile, readTextFile } from '../../shared/input/word-list.ts';
import type { Job } from '../../shared/run/job.ts';
import { isOnS3, s3Location } from '../../shared/store/location.ts';
import type { Store } from '../../shared/store/store.ts';
import { WORKFLOW } from '../workflow.ts';
import { FOLDERS } from './settings.ts';

/** Refuses what the functions' roles would refuse only at the end, or could not protect. */
export function requireCloudLayout({ inputs, out }: Pick<Job, 'inputs' | 'out'>, bucket: string) {
  const [runs, work, corpus] = [FOLDERS.runs, FOLDERS.work, FOLDERS.corpus].map((folder) =>
    s3Location(bucket, `${folder}/`),
  );
  if (!out.startsWith(runs))
    throw new InputError(`${out}: the stack can write results only below ${runs}. Put them there.`);
  for (const input of inputs) {
    if ([runs, work].some((own) => `${input}/`.startsWith(own) || own.startsWith(`${input}/`)))
      throw new InputError(
        `${input}: a corpus must lie apart from ${runs} and ${work}. Move it below ${corpus}.`,
      );
  }
}

/** A dropped job needs no "out": its results take its name. */
async function readJobFile(store: Store, location: string): Promise<unknown> {
  const text = await readTextFile(store, await findFile(store, location));
  const name = location.slice(location.indexOf(`/${FOLDERS.jobs}/`, 's3://'.length));
  const out = posix.join(FOLDERS.runs, name.slice(FOLDERS.jobs.length + 1).replace(/\.json$/, ''));
  try {
    return { out, ...(JSON.parse(text) as object) };
  } catch (error) {
    throw new InputError(`${location}: ${(error as Error).message}. Make it valid JSON.`);
  }
}

/** The job in an execution's input, or in its `jobFile`. A bare path is a key in the bucket. */
export async function cloudJob(store: Store, input: unknown, bucket: string): Promise<Job> {
  const locate = (path: string) => (isOnS3(path) ? path : s3Location(bucket, path));
  const jobFile = (input as { jobFile?: unknown } | null)?.jobFile;
  const job = WORKFLOW.parseJob(
    typeof jobFile === 'string' ? await readJobFile(store, locate(jobFile)) : input,
  );
  job.inputs = job.inputs.map(locate);
  job.out = locate(job.out);
  for (const { option, location } of WORKFLOW.namedFiles(job))
    Object.assign(job, { [option]: locate(location) });
  requireCloudLayout(job, bucket);
  return job;
}
