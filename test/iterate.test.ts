import { existsSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { traceUnit } from '../shared/products/iterate/trace.ts';
import { LoadedResults } from '../shared/query/loaded-results.ts';
import { chainedText, hanWords } from './support/corpora.ts';
import { fileWith, readCsv, readJson } from './support/files.ts';
import {
  byCodePoint,
  clausesOf,
  curveOf,
  cutAt,
  iterate,
  mergeScores,
  tally,
  total,
  unitsOf,
} from './support/naive.ts';
import { dapei, runJob } from './support/run.ts';

// Some words spell two others, so that the same unit can be made in several ways.
const WORDS = ['甲', '乙', '甲乙', '丙', '乙丙', 'a', 'b', '96', ...hanWords(25)];
const byUnit = (a, b) => byCodePoint(a.unit, b.unit);

function expectUnits(path, expected) {
  const rows = readCsv(path).map(({ unit, count, score }) => ({
    unit,
    count: Number(count),
    score: Number(score),
  }));
  expect(rows.map(({ score }) => score)).toEqual(
    rows.map(({ score }) => score).sort((a, b) => b - a),
  );
  expect(rows.sort(byUnit)).toEqual(
    expected.sort(byUnit).map((unit) => ({ ...unit, score: expect.closeTo(unit.score, 6) })),
  );
}

it.each(['ami', 'mi'])('rounds by %s equal a brute-force twin', (measure) =>
  fc.assert(
    fc.asyncProperty(
      fc.nat(),
      fc.integer({ min: 300, max: 9000 }),
      fc.integer({ min: 2, max: 4 }),
      async (seed, shardSize, minCount) => {
        const text = chainedText(seed, 300, WORDS);
        const options = {
          only: ['iterate'],
          segmented: true,
          iterateMeasures: [measure],
          iterateRounds: 4,
          shardSize,
          minCount,
        };
        const folder = `${await runJob(fileWith('a.txt', text), options)}/iterate/${measure}`;
        const rounds = iterate(text, measure, minCount, 4);
        expect(rounds.length).toBeGreaterThan(1);
        expect(
          readCsv(`${folder}/rounds.csv`).map((row) => Object.values(row).map(Number)),
        ).toEqual(
          rounds.map((round, i) => [
            i + 1,
            round.threshold,
            round.mergedPairs,
            expect.closeTo(round.unitsPerClause, 6),
          ]),
        );
        rounds.forEach((round, i) => expectUnits(`${folder}/units-${i + 1}.csv`, round.units));
      },
    ),
    { numRuns: 8 },
  ),
);

it('merges at a given threshold, and stops when nothing reaches it', async () => {
  const text = '不當 得利\n'.repeat(5) + '甲 乙 ， 丙 丁\n';
  const out = await runJob(fileWith('a.txt', text), { only: ['iterate'], iterateThreshold: 0.5 });
  expect(readCsv(`${out}/iterate/ami/units-1.csv`)).toMatchObject([
    { unit: '不當得利', count: '5', score: '1' },
  ]);
  expect(existsSync(`${out}/iterate/ami/units-2.csv`)).toBe(false);
  expect(readJson(`${out}/run.json`).notes.join()).toMatch(/Skipped the AMI rounds from 2 on/);
});

describe('the whole experiment', () => {
  const text = chainedText(7, 400, WORDS);
  const input = fileWith('a.txt', text);
  let out;
  beforeAll(async () => {
    const options = { iterateMeasures: 'both', iterateControls: true, iterateRounds: 3 };
    out = await runJob(input, {
      only: ['iterate'],
      segmented: true,
      minCount: 2,
      shardSize: 2000,
      ...options,
    });
  });

  describe.each([
    ['ami', 1000],
    ['mi', 1],
  ])('by %s', (measure, stepsPerUnit) => {
    const clauses = clausesOf(text).map((clause) => clause.map((word) => ({ text: word })));
    const scores = mergeScores(clauses, measure, 2);
    const curve = curveOf(clauses, scores, stepsPerUnit);
    const rounds = iterate(text, measure, 2, 3);

    it('cuts each control once, as near to its round as a threshold can come', () => {
      const controls = readCsv(`${out}/iterate/${measure}/controls.csv`);
      expect(controls).toHaveLength(3);
      rounds.forEach(({ unitsPerClause }, i) => {
        const distances = curve.map((units) =>
          Math.abs(units - Math.round(unitsPerClause * clauses.length)),
        );
        const threshold = distances.indexOf(Math.min(...distances)) / stepsPerUnit;
        expect(Number(controls[i].threshold)).toBe(threshold);
        expectUnits(
          `${out}/iterate/${measure}/control-${i + 1}.csv`,
          unitsOf(cutAt(clauses, scores, threshold)),
        );
      });
    });

    it('saves and draws the curves with their elbows', () => {
      const points = readCsv(`${out}/iterate/${measure}/curves.csv`);
      expect(
        points
          .filter(({ round }) => round === '1')
          .map((point) => [Number(point.threshold), Number(point.units_per_clause)]),
      ).toEqual(
        curve.flatMap((units, step) =>
          units === curve[step - 1]
            ? []
            : [[step / stepsPerUnit, expect.closeTo(units / clauses.length, 6)]],
        ),
      );
      expect(
        points.filter(({ chosen }) => chosen === '1').map(({ threshold }) => Number(threshold)),
      ).toEqual(rounds.map(({ threshold }) => threshold));
      expect(
        readFileSync(`${out}/iterate/${measure}/curves.svg`, 'utf8').match(/<circle/g),
      ).toHaveLength(3);
    });

    it('traces every unit to parts that the round before had, and down to words', async () => {
      const run = await LoadedResults.open(out);
      const check = ({ unit, round, parts }) => {
        if (round === undefined) return expect(WORDS).toContain(unit);
        expect(rounds[round - 1].units.map((one) => one.unit)).toContain(unit);
        expect(parts.length).toBeGreaterThan(1);
        expect(
          parts
            .map((part) => part.unit)
            .join('')
            .replaceAll(' ', ''),
        ).toBe(unit.replaceAll(' ', ''));
        for (const part of parts) expect(part.round ?? 0).toBeLessThan(round);
        parts.forEach(check);
      };
      for (const { unit } of rounds[2].units) check(await traceUnit(run, unit, { measure }));
    });

    it('merges text with --model as the run did', () => {
      const { stdout } = dapei(
        'segment',
        input,
        '--segmented',
        '--model',
        out,
        '--measure',
        measure,
        '--round',
        2,
      );
      const units = tally(
        stdout
          .trim()
          .split(/\s/)
          .map((unit) => unit.replaceAll('_', ' ')),
      );
      expect(total(units.values()) / clauses.length).toBeCloseTo(rounds[1].unitsPerClause, 9);
      for (const { unit, count } of rounds[1].units) expect(units.get(unit)).toBe(count);
    });
  });

  it('names the remedy for a unit, a round or a model that is not there', () => {
    const refused = (...args) => {
      const { status, stderr } = dapei(...args);
      expect(status).toBe(2);
      return stderr;
    };
    expect(refused('trace', out, '沒有')).toContain('No round by ami made the unit 沒有');
    expect(refused('segment', input, '--model', out, '--round', 4)).toContain('from 1 to 3');
    expect(refused('segment', input, '--round', 1)).toContain('need --model');
  });
});

it('prints the parts of a unit, and merges them in new raw text', async () => {
  const text = '區分 所有權人\n'.repeat(5) + '甲 乙 ， 丙 丁\n';
  const out = await runJob(fileWith('a.txt', text), { only: ['iterate'], iterateThreshold: 0.5 });
  expect(dapei('trace', out, '區分所有權人').stdout).toMatch(
    /\n區分所有權人 +1 +1\.0000 +5\n {2}區分\n {2}所有權人\n$/,
  );
  expect(dapei('segment', fileWith('new.txt', '他是區分所有權人。'), '--model', out).stdout).toBe(
    '他 是 區分所有權人\n',
  );
});
