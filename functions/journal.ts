import { build } from '../shared/packaged.ts';
import type { Remarks } from '../shared/run-folder.ts';
import type { Store } from '../shared/store/store.ts';
import { fingerprintOf, Work } from '../shared/store/work.ts';
import type { Request, Result, Run, Stage } from './stage.ts';

/** Where a run stands. This is all that a runner carries from step to step. */
export interface Cursor {
  /** The cache's location. */
  work: string;
  run: string;
  /** How many journals came before. Each is written once, so a repeated step finds the same past. */
  pass: number;
}

export interface Journal extends Run {
  /** The outputs of the current stage's fan-outs so far. */
  outputs: unknown[];
  results: Result[];
  cache: string[];
  stageStarted: number;
  /** Set once cached work was found lost: no merge is then trusted to vouch for its tasks. */
  recheck: boolean;
}

export const runFolderOf = (cursor: Cursor): string => `runs/${cursor.run}`;
const journalsOf = (store: Store, cursor: Cursor) =>
  new Work(store, cursor.work, runFolderOf(cursor));

export const loadJournal = (store: Store, cursor: Cursor): Promise<Journal> =>
  journalsOf(store, cursor).json<Journal>(`${runFolderOf(cursor)}/journal-${cursor.pass}`);

export async function appendJournal(
  store: Store,
  cursor: Cursor,
  journal: Journal,
): Promise<Cursor> {
  const pass = cursor.pass + 1;
  await journalsOf(store, cursor).putJson(`journal-${pass}`, journal);
  return { work: cursor.work, run: cursor.run, pass };
}

/** The stage's next fan-out, or its output if it has no more. */
export function replay(stage: Stage, journal: Journal): IteratorResult<Request, Remarks> {
  const plan = stage.plan(journal);
  return journal.outputs.reduce<IteratorResult<Request, Remarks>>(
    (_, output) => plan.next(output),
    plan.next(),
  );
}

/** The cache folder of a fan-out, named for all that its outputs are made from. */
export function folderOf({ fanOut, input }: Request, cursor: Cursor): string {
  if (fanOut.uncached) return `${runFolderOf(cursor)}/${fanOut.name}-${cursor.pass}`;
  return `${fanOut.name}-${fingerprintOf([build().fingerprint, input])}`;
}
