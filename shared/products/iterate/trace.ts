import { InputError } from '../../base/errors.ts';
import { findSorted } from '../../base/text/strings.ts';
import { PairIndex } from '../../counts/pair-index.ts';
import type { Results } from '../results.ts';
import { loadModel, type ModelChoice, type RoundModel } from './model.ts';
import { iterationPaths } from './paths.ts';
import { readUnits, type UnitRow } from './unit-tables.ts';

/** How a unit was made. A word as read has only its text. */
export interface Trace extends Partial<UnitRow> {
  unit: string;
  parts: Trace[];
}

/** Traces a unit, from the last round that still has it, down to the words as read. */
export async function traceUnit(run: Results, unit: string, choice?: ModelChoice): Promise<Trace> {
  const { measure, rounds } = await loadModel(run, choice);
  const tables = await Promise.all(
    rounds.map((_, i) => readUnits(run, iterationPaths(measure).units(i + 1))),
  );
  const traceAfter = (round: number, text: string): Trace => {
    const row = round > 0 ? tables[round - 1].find((one) => one.unit === text) : undefined;
    if (!row) return { unit: text, parts: [] };
    const parts = partsOf(row, rounds[row.round - 1]);
    return { ...row, parts: parts.map((part) => traceAfter(row.round - 1, part)) };
  };
  for (let round = rounds.length; round > 0; round--) {
    if (tables[round - 1].some((one) => one.unit === unit)) return traceAfter(round, unit);
  }
  throw new InputError(
    `No round by ${measure} made the unit ${unit}. The units are listed in ${run.location}/iterate/${measure}/.`,
  );
}

interface Chain {
  parts: string[];
  weakest: number;
}

/** The chain of the round's rules that spells the unit, and whose weakest link is its score. */
function partsOf({ unit, score }: UnitRow, rules: RoundModel): string[] {
  const finder = PairIndex.of(rules);
  const isScore = (value: number) => Math.abs(value - score) <= 1e-6 * Math.abs(score);
  const deadEnds = new Set<string>();

  function extend({ parts, weakest }: Chain, last: number, at: number): string[] | undefined {
    if (at === unit.length) return isScore(weakest) ? parts : undefined;
    const state = `${at} ${last} ${isScore(weakest)}`;
    if (deadEnds.has(state)) return undefined;
    const start = unit[at] === ' ' ? at + 1 : at;
    for (let end = unit.length; end > start; end--) {
      const part = unit.slice(start, end);
      const next = findSorted(rules, part);
      if (next < 0) continue;
      const link = at === 0 ? Infinity : rules.score[finder.find(last, next)];
      if (!(link > score || isScore(link))) continue;
      const chain = { parts: [...parts, part], weakest: Math.min(weakest, link) };
      const found = extend(chain, next, end);
      if (found) return found;
    }
    deadEnds.add(state);
    return undefined;
  }
  return extend({ parts: [], weakest: Infinity }, -1, 0) ?? [];
}
