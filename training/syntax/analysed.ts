import type { Analyser } from '../../shared/analysis/analyser.ts';
import { RELATION_LETTERS, TAG_LETTERS } from '../../shared/analysis/grammar.ts';
import type { Cutter } from '../../shared/analysis/words/cutter.ts';
import { unitsOf } from '../../shared/analysis/words/symbols.ts';
import type { LabelledWord } from '../labelling/notation.ts';

/** The analysis of a raw clause, in the form of the labels. */
export function analysed(analyser: Analyser, cutter: Cutter, clause: string): LabelledWord[] {
  const length = analyser.analyse(cutter, unitsOf(clause), 0, clause.length);
  const { starts, ends, tags, heads, relations } = analyser;
  return Array.from({ length }, (_, at) => ({
    text: clause.slice(starts[at], ends[at]),
    tag: TAG_LETTERS[tags[at]],
    ...(heads[at] >= 0 && { relation: RELATION_LETTERS[relations[at]], head: heads[at] }),
  }));
}
