// The Lambda handlers: each calls the step that a local run calls, and meters it.

import { randomUUID } from 'node:crypto';
import { range } from '../../shared/base/arrays/columns.ts';
import { renewLock, takeLock, type Holder } from '../../shared/run/lock.ts';
import { leaveFolder } from '../../shared/run/publish.ts';
import { cacheOf } from '../../shared/store/location.ts';
import { s3Requests, s3Store } from '../../shared/store/s3-store.ts';
import { fingerprintOf } from '../../shared/store/work.ts';
import type { Cursor } from '../engine/journal.ts';
import { Steps, type Planned, type Started } from '../engine/steps.ts';
import { WORKFLOW } from '../workflow.ts';
import { cloudJob } from './cloud-job.ts';
import {
  addUsage,
  dollarsFor,
  NO_USAGE,
  usageOf,
  type InvocationUsage,
  type Usage,
} from './cost.ts';
import { DEFAULT_MEMORY_MB, DEFAULT_WORKERS } from './settings.ts';

export { trigger } from './trigger.ts';

/** An execution's output. */
export interface Outcome {
  out: string;
  usage: Usage;
  dollars: number;
}

/** Stages that ran side by side leave a list of what each used. */
type Bill = Usage | Bill[];

/** What the state machine carries from state to state. */
export interface RunState extends Pick<Planned, 'next'> {
  out: string;
  usage: Bill;
  cursor: Cursor;
  holder: Holder;
  stages: Started['stages'];
  workers: number;
  recheck: boolean;
  /** What the last plan asked for. */
  due?: 'tasks' | 'merge' | 'nothing';
  /** The tasks' indexes, which the Map replaces with their readings. */
  tasks?: (number | InvocationUsage)[];
}

interface StageInput {
  stage: string;
  state: RunState;
}

const steps = new Steps(WORKFLOW, s3Store);

const memoryMb = () => Number(process.env.AWS_LAMBDA_FUNCTION_MEMORY_SIZE ?? DEFAULT_MEMORY_MB);

function startMeter(): () => InvocationUsage {
  const [started, { reads, writes }] = [performance.now(), s3Requests];
  return () => [
    Math.ceil(performance.now() - started),
    s3Requests.reads - reads,
    s3Requests.writes - writes,
  ];
}

const totalOf = (bill: Bill): Usage =>
  Array.isArray(bill) ? bill.map(totalOf).reduce(addUsage, NO_USAGE) : bill;

const billed = (...bills: Bill[]) => ({ usage: totalOf(bills) });

/** Longer than a step may take. Each merge renews it. */
const LEASE_SECONDS = 1200;

/** `execution` is that part of the context object. `usage` is given when a run starts over. */
export async function start({ execution, usage }: { execution: { Input: unknown }; usage?: Bill }) {
  const meter = startMeter();
  const job = await cloudJob(s3Store, execution.Input, process.env.DAPEI_BUCKET ?? '');
  const holder = {
    id: fingerprintOf(execution),
    leaseSeconds: LEASE_SECONDS,
    job: fingerprintOf({ ...job, workers: undefined, shardSize: undefined }),
  };
  await takeLock(s3Store, job.out, holder);
  const recheck = usage !== undefined;
  const event = { job, work: cacheOf(job.out), run: randomUUID(), holder, recheck };
  const { stages, ...cursor } = await steps.start(event);
  const bill = billed(usage ?? NO_USAGE, usageOf('start', meter(), memoryMb()));
  const workers = job.workers ?? DEFAULT_WORKERS;
  return { out: job.out, ...bill, cursor, holder, stages, workers, recheck } satisfies RunState;
}

/** Ends a run, whether it failed or not. */
export async function finish({ out, holder, usage }: RunState): Promise<Outcome> {
  const meter = startMeter();
  await leaveFolder(s3Store, out, holder);
  const total = totalOf([usage, usageOf('finish', meter(), memoryMb())]);
  return { out, usage: total, dollars: dollarsFor(total) };
}

export async function plan({ stage, state }: StageInput): Promise<RunState> {
  const meter = startMeter();
  const { next, ...cursor } = await steps.plan({ ...state.cursor, stage });
  const bill = billed(state.usage, usageOf('plan', meter(), memoryMb()));
  if (!next) return { ...state, ...bill, cursor, due: 'nothing' };
  const due = next.tasks > 0 ? 'tasks' : 'merge';
  return { ...state, ...bill, cursor, due, next, tasks: range(next.tasks) };
}

export async function task(input: { cursor: Cursor; stage: string; index: number }) {
  const meter = startMeter();
  await steps.task({ ...input.cursor, stage: input.stage, index: input.index });
  return meter();
}

export async function merge({ stage, state }: StageInput): Promise<RunState> {
  const meter = startMeter();
  const { tasks = [], ...rest } = state;
  delete rest.next;
  // Publishing renews the lock itself, in a form that no other run may take.
  if (stage !== 'publish') await renewLock(s3Store, state.out, state.holder);
  const cursor = await steps.merge({ ...state.cursor, stage });
  const ofTasks = tasks
    .filter((reading) => Array.isArray(reading))
    .map((reading) => usageOf('task', reading, memoryMb()));
  const bill = billed(state.usage, usageOf('merge', meter(), memoryMb()), ofTasks);
  return { ...rest, ...bill, cursor };
}
