import { relationNumber, tagNumber } from '../../shared/analysis/grammar.ts';
import { unitsOf } from '../../shared/analysis/words/symbols.ts';
import { foldText, type Fold } from '../../shared/chinese/fold.ts';
import type { LabelledWord } from '../labelling/notation.ts';

/** A labelled clause in the analyser's terms. A tag or a relation of -1 is unknown. */
export interface Example {
  /** Folded. */
  words: string[];
  units: Uint16Array;
  ends: Int32Array;
  tags: number[];
  heads: number[];
  relations: number[];
  /** Whether it was converted from other conventions. */
  foreign: boolean;
}

export function exampleOf(labelled: LabelledWord[], fold: Fold, foreign = false): Example {
  const words = labelled.map(({ text }) => foldText(fold, text));
  let end = 0;
  return {
    words,
    units: unitsOf(words.join('')),
    ends: Int32Array.from(words, ({ length }) => (end += length)),
    tags: labelled.map(({ tag }) => tagNumber(tag)),
    heads: labelled.map(({ head }) => head ?? -1),
    relations: labelled.map(({ relation }) => relationNumber(relation ?? '-')),
    foreign,
  };
}
