// The analyser with the weights that dapei ships. Each thread loads them once, when it first needs them.

import type { Strings } from '../base/text/strings.ts';
import { readFold } from '../chinese/fold.ts';
import { Analyser } from './analyser.ts';
import { unitsIn } from './clauses.ts';
import { readSyntaxModel } from './syntax-model.ts';
import type { UserDictionary } from './user-dictionary.ts';
import { Cutter } from './words/cutter.ts';
import { Evidence, type EvidenceTable } from './words/evidence.ts';
import { LearnedWords } from './words/learned-words.ts';
import { ListedWords } from './words/listed-words.ts';
import { readWordModel, type WordModel } from './words/model.ts';
import type { NewWord } from './words/new-words.ts';

let model: WordModel | undefined;
let analyser: Analyser | undefined;

/** It is shared, so finish with a clause before awaiting anything. */
export const packagedAnalyser = (): Analyser =>
  (analyser ??= new Analyser(readFold(), readSyntaxModel()));

export const packagedWordModel = (): WordModel => (model ??= readWordModel());

/** A cutter that knows a corpus's own words, and keeps to a user's. */
export function cutterWith(learned: NewWord[] = [], listed?: UserDictionary, fold = false): Cutter {
  const model = packagedWordModel();
  return new Cutter(model, {
    learned: learned.length > 0 ? new LearnedWords(learned, model) : undefined,
    listed: listed && new ListedWords(listed, fold),
  });
}

/** What a first cut of some distinct clauses, in UTF-16, says of the corpus's own words. */
export function evidenceInClauses(clauses: Strings): EvidenceTable {
  const [cutter, evidence] = [cutterWith(), new Evidence()];
  const [units, { offsets }] = [unitsIn(clauses), clauses];
  for (let clause = 1; clause < offsets.length; clause++) {
    cutter.cut(units, offsets[clause - 1] >> 1, offsets[clause] >> 1);
    evidence.note(cutter, units);
  }
  return evidence.table;
}
