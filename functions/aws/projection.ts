import type { Job } from '../../shared/job.ts';
import { MOST_TASKS } from '../steps.ts';
import { wantedStages, WORKFLOW } from '../workflow.ts';
import { addUsage, usageOf, type TRANSITIONS, type Usage } from './cost.ts';
import { shapeOf, type CorpusSize } from './corpus-shape.ts';
import { modelJob, REQUESTS_AT_ONCE, type Effort } from './job-model.ts';
import { ASSUMED, MEASURED } from './rates.ts';
import { DEFAULT_MEMORY_MB, DEFAULT_WORKERS } from './settings.ts';

/** The history events of each kind of state. A Map's tasks have histories of their own. */
export const EVENTS = { task: 5, choice: 2, map: 6 };
/** The state without its tasks, and the longest reading of one task. */
const PAYLOAD_BYTES = { state: 2000, task: '[900000,999999,99999],'.length };
/** What every step does with the journal and its receipt. */
const BOOKKEEPING = { reads: 2, writes: 1, waits: 3 };

export interface Projection {
  words: number;
  fanOuts: number;
  tasks: number;
  widestMap: number;
  seconds: number;
  longestStep: { stage: string; seconds: number };
  megabytes: number;
  historyEvents: number;
  payloadBytes: number;
  usage: Usage;
  stages: Record<string, { tasks: number; seconds: number }>;
}

function step(name: keyof typeof TRANSITIONS, effort: Effort, repeats = 1) {
  const { seconds: computing = 0, bytes = 0, reads = 0, writes = 0, waits = 0 } = effort;
  const seconds =
    repeats *
    (computing * ASSUMED.slowdown +
      bytes / ASSUMED.bytesPerSecond +
      (waits + BOOKKEEPING.waits) * ASSUMED.requestSeconds);
  const [allReads, allWrites] = [reads + BOOKKEEPING.reads, writes + BOOKKEEPING.writes];
  const usage = usageOf(
    name,
    [1000 * seconds, repeats * allReads, repeats * allWrites],
    DEFAULT_MEMORY_MB,
  );
  return { seconds, usage };
}

/** What a job would take on AWS with nothing cached. A projection: no account has confirmed it. */
export function project(job: Job, corpus: CorpusSize): Projection {
  const shape = shapeOf(job, corpus);
  const { words, vocabularyBytes, rows } = shape;
  const models = modelJob(job, shape);
  const fanOuts = wantedStages(job).flatMap(({ name: stage }) =>
    models[stage].map((model) => ({ stage, ...model })),
  );
  const plan = step('plan', {});
  const stages: Projection['stages'] = {};
  let usage = addUsage(step('start', {}).usage, step('finish', {}).usage);
  let longestStep = { stage: '', seconds: 0 };
  let widestMap = 0;
  let historyEvents = 2 + 2 * EVENTS.task + WORKFLOW.length * (EVENTS.task + EVENTS.choice);
  usage = WORKFLOW.reduce((total) => addUsage(total, plan.usage), usage);

  for (const model of fanOuts) {
    const tasks = Math.min(MOST_TASKS, model.tasks);
    const task = step('task', model.task, Math.ceil(model.tasks / MOST_TASKS));
    const { reads = 0, waits = 0 } = model.merge;
    const receipts = { reads: reads + model.tasks, waits: waits + model.tasks / REQUESTS_AT_ONCE };
    const merge = step('merge', { ...model.merge, ...receipts });
    const waves = Math.ceil(tasks / (job.workers ?? DEFAULT_WORKERS));
    const starting = ASSUMED.mapSeconds + tasks / ASSUMED.childStartsPerSecond;
    const mapSeconds = tasks && starting + waves * (task.seconds + ASSUMED.invocationSeconds);

    const stage = (stages[model.stage] ??= {
      tasks: 0,
      seconds: ASSUMED.coldStartSeconds + plan.seconds + ASSUMED.invocationSeconds,
    });
    stage.tasks += tasks;
    stage.seconds += plan.seconds + mapSeconds + merge.seconds + 2 * ASSUMED.invocationSeconds;
    usage = [plan, merge, ...Array<typeof task>(tasks).fill(task)].reduce(
      (total, one) => addUsage(total, one.usage),
      usage,
    );
    const seconds = Math.max(task.seconds, merge.seconds);
    if (seconds > longestStep.seconds) longestStep = { stage: model.stage, seconds };
    widestMap = Math.max(widestMap, tasks);
    historyEvents += 2 * EVENTS.task + EVENTS.choice + (tasks && EVENTS.map);
  }

  const total = (key: 'tasks' | 'seconds') =>
    Object.values(stages).reduce((sum, stage) => sum + stage[key], 0);
  // The detector holds the vocabulary and two tables of about its size.
  const held = 3 * vocabularyBytes + rows * ASSUMED.bytesPerRow;
  return {
    ...{ words, widestMap, longestStep, historyEvents, usage, stages },
    fanOuts: fanOuts.length,
    tasks: total('tasks'),
    seconds: total('seconds'),
    megabytes: MEASURED.taskMegabytes + held / (1 << 20),
    payloadBytes: PAYLOAD_BYTES.state + widestMap * PAYLOAD_BYTES.task,
  };
}
