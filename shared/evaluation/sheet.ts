import { seededRandom, shuffle } from '../arrays/random.ts';
import { addUses, findUses, NO_USE } from '../glossary/uses.ts';
import type { Results } from '../results.ts';
import { csvOf } from '../text/csv.ts';
import { byCodePoint } from '../text/sort-strings.ts';
import { conditionsOf } from './conditions.ts';
import { describeSampling, drawSample, idOf, type Sampling } from './sample.ts';

export interface Sheet {
  csv: Buffer;
  candidates: number;
  conditions: number;
}

/** A sheet to label. Nothing in a row, or in their order, tells its condition or its score. */
export async function makeSheet(run: Results, sampling: Sampling): Promise<Sheet> {
  const conditions = conditionsOf(run, sampling.conditions);
  const drawn = new Set<string>();
  for (const condition of conditions)
    for (const { term } of drawSample(await condition.ranking(), sampling)) drawn.add(term);
  const terms = shuffle([...drawn].sort(byCodePoint), seededRandom(sampling.seed));

  let uses = terms.map(() => NO_USE);
  for await (const part of run.textParts()) {
    const found = findUses(part, terms, !run.record.job.glossaryNames);
    uses = uses.map((use, term) => addUses(use, found[term]));
  }
  const sample = describeSampling(sampling);
  const chunks = csvOf(
    ['candidate', 'label', 'intended', 'example', 'id', 'sample'],
    terms.map((term, i) => [term, '', '', uses[i].example, idOf(term), sample]),
  );
  return {
    csv: Buffer.concat(Array.from(chunks, (chunk) => Buffer.from(chunk))),
    candidates: terms.length,
    conditions: conditions.length,
  };
}
