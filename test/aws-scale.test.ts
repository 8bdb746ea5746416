import { describe, expect, test } from 'vitest';
import { dollarsFor } from '../functions/aws/cost.ts';
import { shapeOf } from '../functions/aws/corpus-shape.ts';
import { EVENTS, project } from '../functions/aws/projection.ts';
import * as steps from '../functions/steps.ts';
import { range } from '../shared/arrays/columns.ts';
import { parseJob } from '../shared/job.ts';
import { execute, PAYLOAD_LIMIT } from './support/aws/machine.ts';
import { synthesize } from './support/aws/template.ts';

const jobWith = (options) => parseJob({ inputs: ['corpus'], out: 'runs/x', ...options });
const TEN_BILLION_WORDS = 64e9;

// From the quotas of Step Functions and Lambda.
function expectWithinLimits(projected, megabytes = 3008) {
  expect(projected.historyEvents).toBeLessThan(25_000 / 2); // A run may start over once.
  expect(projected.payloadBytes).toBeLessThan(PAYLOAD_LIMIT);
  expect(projected.widestMap).toBeLessThanOrEqual(10_000);
  expect(projected.longestStep.seconds).toBeLessThan(900 / 2);
  expect(projected.megabytes).toBeLessThan(megabytes);
  expect(projected.seconds).toBeLessThan(86_400 / 2);
}

test('100,000 judgments are projected at under ten minutes and under a dollar', () => {
  const projected = project(jobWith({}), { files: 100_000, bytes: 380e6 });
  expectWithinLimits(projected);
  expect(projected.seconds).toBeLessThan(600);
  expect(dollarsFor(projected.usage)).toBeLessThan(1);
});

test.each([
  [
    'ten billion words',
    { minCount: 200, workers: 1000 },
    { files: 2000, bytes: TEN_BILLION_WORDS },
  ],
  ['one 5 GB file', { minCount: 10 }, { files: 1, bytes: 5e9 }],
  ['a million 3 KB files', {}, { files: 1e6, bytes: 3e9 }],
  [
    'all the grids, with both merge measures and their controls',
    { gridPreset: 'all', iterateMeasures: ['ami', 'mi'], iterateControls: true },
    { files: 100, bytes: 380e6 },
  ],
])('%s stay inside every limit', (_, options, corpus) =>
  expectWithinLimits(project(jobWith(options), corpus)),
);

test('a corpus with too many rows for a function is seen to need more memory', () => {
  expect(project(jobWith({}), { files: 2000, bytes: TEN_BILLION_WORDS }).megabytes).toBeGreaterThan(
    10_240,
  );
});

/** A store in memory whose corpus is never held: any range of a file is made up when it is read. */
function storeWith(files, size) {
  const lines = Buffer.from('本院 認為 原告 之 訴 為 無 理由 應 予 駁回\n'.repeat(6000));
  const objects = new Map();
  return {
    list: async (location) =>
      location === 'corpus'
        ? range(files).map((i) => ({ location: `corpus/${i}.txt`, size, stamp: '' }))
        : [],
    async read(location, part) {
      if (!location.startsWith('corpus/')) return objects.get(location);
      if (part.end - part.start > lines.length) throw new Error('The planner reads too much.');
      return lines.subarray(0, Math.min(size, part.end) - part.start);
    },
    write: async (location, chunks) =>
      void objects.set(location, new Uint8Array(Buffer.concat([...chunks]))),
    release: async () => undefined,
  };
}

test.each([
  ['ten billion words', 15, TEN_BILLION_WORDS / 15],
  ['one 5 GB file', 1, 5e9],
])('the real planner cuts %s into the shards that were projected', async (_, files, size) => {
  const [store, job] = [storeWith(files, size), jobWith({})];
  let cursor = await steps.start(store, { job, work: 'work', run: 'x', holder: { id: 'x' } });
  const at = (stage) => ({ ...cursor, stage });
  while ((cursor = await steps.plan(store, at('plan'))).next) {
    for (const index of range(cursor.next.tasks)) await steps.task(store, { ...at('plan'), index });
    cursor = await steps.merge(store, at('plan'));
  }
  const { tasks } = (await steps.plan(store, at('read'))).next;
  expect(tasks / shapeOf(job, { files, bytes: files * size }).shards).toBeCloseTo(1, 1);
  expect((files * size) / tasks).toBeLessThan(33 << 20);
});

describe('the state machine, over functions that only count', () => {
  const stack = synthesize();
  const state = {
    out: '',
    usage: {},
    dollars: 0,
    cursor: {},
    workers: 1000,
    padding: 'x'.repeat(1500),
  };
  const counting = (fanOuts, tasks) => (name) => {
    if (name === 'task') return [900_000, 999_999, 99_999];
    if (name !== 'plan') return state;
    return fanOuts-- > 0
      ? { ...state, due: 'tasks', tasks: range(tasks) }
      : { ...state, due: 'nothing' };
  };

  test('holds the widest Map in one payload', async () => {
    const { output, largestPayload } = await execute(stack, {}, counting(1, steps.MOST_TASKS));
    expect(output).toBeDefined();
    expect(largestPayload).toBeGreaterThan(200_000);
    expect(largestPayload).toBeLessThan(PAYLOAD_LIMIT);
  });

  test('holds 600 fan-outs in one history, even if it starts over', async () => {
    const { states } = await execute(stack, {}, counting(600, 1));
    const events = states.reduce((all, { type }) => all + (EVENTS[type.toLowerCase()] ?? 2), 2);
    expect(states.filter(({ type }) => type === 'Map')).toHaveLength(600);
    expect(2 * events).toBeLessThan(25_000);
  });
});
