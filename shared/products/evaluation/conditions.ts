import { range } from '../../base/arrays/columns.ts';
import { InputError } from '../../base/errors.ts';
import type { MergeMeasureName } from '../../counts/measures/information.ts';
import { GLOSSARY_FILES, readGlossary } from '../glossary/entries.ts';
import { iterationPaths } from '../iterate/paths.ts';
import { readUnits } from '../iterate/unit-tables.ts';
import type { Results } from '../results.ts';

export interface Ranked {
  term: string;
  score: number;
  /** How many have it, if the condition says. */
  documents?: number;
}

/** Where a condition stands in the paper's figures. */
export interface Setting {
  measure: MergeMeasureName;
  iterated: boolean;
  round: number;
}

/** One way of extracting terms: a round, a control or the glossary. */
export interface Condition {
  name: string;
  setting?: Setting;
  /** Its table in the run folder. */
  path?: string;
  /** The best first. */
  ranking(): Promise<Ranked[]>;
}

/** Every condition that a run holds, or those of the given names. */
export function conditionsOf(run: Results, names?: string[]): Condition[] {
  const { job, files } = run.record;
  const conditions: Condition[] = [];
  for (const measure of job.iterateMeasures) {
    const { units, control } = iterationPaths(measure);
    for (const iterated of [true, false]) {
      for (const round of range(job.iterateRounds).map((i) => i + 1)) {
        const path = (iterated ? units : control)(round);
        if (!files.includes(path)) continue;
        conditions.push({
          name: `${measure}-${iterated ? '' : 'control-'}${round}`,
          setting: { measure, iterated, round },
          path,
          ranking: () => rankedUnits(run, path),
        });
      }
    }
  }
  if (files.includes(GLOSSARY_FILES.index))
    conditions.push({ name: 'glossary', ranking: () => readGlossary(run) });

  if (conditions.length === 0) {
    throw new InputError(
      `${run.location} holds no merged units and no glossary. Repeat the run with glossary among --only.`,
    );
  }
  const held = conditions.map(({ name }) => name);
  const unknown = names?.find((name) => !held.includes(name));
  if (unknown !== undefined)
    throw new InputError(
      `${run.location} has no condition "${unknown}". It has: ${held.join(', ')}.`,
    );
  return conditions.filter(({ name }) => names?.includes(name) ?? true);
}

const rankedUnits = async (run: Results, path: string): Promise<Ranked[]> =>
  (await readUnits(run, path)).map(({ unit, score }) => ({ term: unit, score }));
