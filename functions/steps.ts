// The steps of a run, as Lambda and the local worker pool both call them:
// start; then for each stage, plan, tasks and merge until the plan has no more to do.

import { range } from '../shared/arrays/columns.ts';
import { readAhead } from '../shared/concurrently.ts';
import { fromFailure, InputError, LostWork, toFailure } from '../shared/errors.ts';
import type { Job } from '../shared/job.ts';
import type { Holder } from '../shared/run/lock.ts';
import type { Store } from '../shared/store/store.ts';
import { Work } from '../shared/store/work.ts';
import {
  appendJournal,
  folderOf,
  loadJournal,
  replay,
  type Cursor,
  type Journal,
} from './journal.ts';
import { findReceipt, MERGED, readReceipt, taskReceipt, type Receipt } from './receipts.ts';
import type { Milestone, Request, Stage } from './stage.ts';
import { wantedStages, WORKFLOW } from './workflow.ts';

/** The most that one Distributed Map may run at once. Past it, each task takes several indexes. */
export const MOST_TASKS = 10_000;

export interface StartEvent {
  job: Job;
  work: string;
  run: string;
  /** Who has locked the run folder. */
  holder: Holder;
  recheck?: boolean;
}

export interface StageEvent extends Cursor {
  stage: string;
}

export interface TaskEvent extends StageEvent {
  index: number;
}

export interface Started extends Cursor {
  stages: Pick<Stage, 'name' | 'title'>[];
}

/** With no `next`, the stage is over. */
export interface Planned extends Cursor {
  next?: Milestone & { tasks: number };
}

export async function start(
  store: Store,
  { job, work, run, holder, recheck = false }: StartEvent,
): Promise<Started> {
  const journal = {
    job,
    holder,
    finished: {},
    outputs: [],
    results: [],
    cache: [],
    stageStarted: Date.now(),
    recheck,
  };
  const stages = wantedStages(job).map(({ name, title }) => ({ name, title }));
  return { ...(await appendJournal(store, { work, run, pass: 0 }, journal)), stages };
}

async function open(store: Store, event: StageEvent) {
  const stage = WORKFLOW.find(({ name }) => name === event.stage);
  if (!stage) throw new Error(`There is no stage "${event.stage}".`);
  return { stage, journal: await loadJournal(store, event) };
}

function record(journal: Journal, { folder }: Work, { value, objects }: Receipt): void {
  journal.outputs.push(value);
  const folders = [`${folder}/`, ...objects.map(({ key }) => key)].map((key) => key.split('/')[0]);
  journal.cache = [...new Set([...journal.cache, ...folders])];
  for (const { key, path, proof } of objects)
    if (path !== undefined) journal.results.push({ key, path, proof });
}

/** Passes over the fan-outs that are in the cache, and stops at the first that is not. */
export async function plan(store: Store, event: StageEvent): Promise<Planned> {
  const { stage, journal } = await open(store, event);
  if (!wantedStages(journal.job).includes(stage))
    return { work: event.work, run: event.run, pass: event.pass };

  let next = replay(stage, journal);
  for (; !next.done; next = replay(stage, journal)) {
    const { fanOut, input, milestone } = next.value;
    const work = new Work(store, event.work, folderOf(next.value, event));
    const receipt =
      journal.recheck || fanOut.uncached ? undefined : await findReceipt(work, MERGED);
    if (!receipt) {
      const tasks = Math.min(MOST_TASKS, fanOut.tasks(input));
      return { ...(await appendJournal(store, event, journal)), next: { ...milestone, tasks } };
    }
    record(journal, work, receipt);
  }

  const now = Date.now();
  const seconds = (now - journal.stageStarted) / 1000;
  const needs = [...(stage.needs?.(journal.job) ?? []), ...(stage.uses ?? [])]
    .map(({ name }) => name)
    .filter((name) => name in journal.finished);
  const { results, cache } = journal;
  journal.finished[stage.name] = { output: next.value, seconds, results, needs, cache };
  return appendJournal(store, event, {
    ...journal,
    outputs: [],
    results: [],
    cache: [],
    stageStarted: now,
  });
}

async function openFanOut(store: Store, event: StageEvent) {
  const { stage, journal } = await open(store, event);
  const request = replay(stage, journal).value as Request;
  const newWork = () => new Work(store, event.work, folderOf(request, event));
  return { ...request, journal, newWork };
}

/** A failure that no retry can mend is left for the merge to raise. Returns whether all went well. */
export function task(store: Store, event: TaskEvent): Promise<boolean> {
  const done = running.then(() => runTask(store, event));
  running = done.catch(() => undefined);
  return done;
}

/** Tasks share their thread's scratch memory, so they take turns. */
let running: Promise<unknown> = Promise.resolve();

async function runTask(store: Store, event: TaskEvent): Promise<boolean> {
  const { fanOut, input, newWork } = await openFanOut(store, event);
  for (let index = event.index; index < fanOut.tasks(input); index += MOST_TASKS) {
    const work = newWork();
    if (await findReceipt(work, taskReceipt(index))) continue;
    const receipt: Receipt = { objects: work.written };
    try {
      receipt.value = await fanOut.task(input, index, work);
    } catch (error) {
      if (!(error instanceof InputError || error instanceof LostWork)) throw error;
      receipt.failure = toFailure(error);
    }
    await newWork().putJson(taskReceipt(index), receipt);
    if (receipt.failure) return false;
  }
  return true;
}

export async function merge(store: Store, event: StageEvent): Promise<Cursor> {
  const { fanOut, input, journal, newWork } = await openFanOut(store, event);
  const work = newWork();
  let receipt = await findReceipt(work, MERGED);
  if (!receipt || journal.recheck) {
    const parts: unknown[] = [];
    const names = range(fanOut.tasks(input)).map(taskReceipt);
    for await (const { value, objects, failure } of readAhead(names, (name) =>
      readReceipt(work, name),
    )) {
      if (failure) throw fromFailure(failure);
      parts.push(value);
      work.written.push(...objects.filter(({ path }) => path !== undefined));
    }
    receipt = { value: await fanOut.merge(input, parts, work), objects: work.written };
    await newWork().putJson(MERGED, receipt);
  }
  for (const folder of fanOut.spent?.(input, work.folder) ?? [])
    await store.release(work.locate(`${folder}/parts`));
  record(journal, work, receipt);
  return appendJournal(store, event, journal);
}
