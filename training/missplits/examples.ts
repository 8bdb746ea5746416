// The pairs that the detector learns from: labelled text, cut anew, alone and buried in more of its kind.

import { cutText, newWordsIn } from '../../shared/analysis/words/cut-text.ts';
import { Cutter } from '../../shared/analysis/words/cutter.ts';
import { LearnedWords } from '../../shared/analysis/words/learned-words.ts';
import type { WordModel } from '../../shared/analysis/words/model.ts';
import { addSums, SUMS } from '../../shared/products/missplits/contexts.ts';
import { rowDescriber } from '../../shared/products/missplits/pair-features.ts';
import { traitReader, type TraitReader } from '../../shared/products/missplits/word-traits.ts';
import { clausesOf, GENRES, isKeptAside, type Genre } from '../labelling/genres.ts';
import { labelledExamples, treebankExamples, type Example } from '../words/examples.ts';
import { foldModels, foldOf } from './folds.ts';
import { jieba, type Cut, type JiebaName } from './segmenters.ts';
import { Study, truthsOf, type Truth } from './study.ts';

export interface PairExample extends Truth {
  source: string;
  cutBy: string;
  buried: boolean;
  pair: string;
  features: number[];
}

const BURIED_IN: Genre[] = ['judgments', 'meetings', 'mainland-law', 'wikipedia-traditional'];
const BACKGROUND_CLAUSES = 40_000;
const SIMPLIFIED = ['mainland-law', 'wikipedia-simplified'];

/** Clauses of the genre that are not labelled, from the documents that are not kept aside. */
function backgroundOf(genre: Genre, labelled: Set<string>): string[] {
  const clauses: string[] = [];
  for (const document of GENRES[genre]()) {
    if (clauses.length > BACKGROUND_CLAUSES) break;
    if (isKeptAside(document)) continue;
    for (const { text } of clausesOf(document, genre)) if (!labelled.has(text)) clauses.push(text);
  }
  return clauses;
}

function* examplesOf(
  source: string,
  examples: Example[],
  models: WordModel[],
  traitsOf: TraitReader,
  buried: boolean,
): Generator<PairExample> {
  const gold = models.map((_, fold) =>
    examples.filter((one) => foldOf(one) === fold).map(({ words }) => words),
  );
  const texts = gold.map((sentences) => sentences.map((words) => words.join('')));
  const background = buried ? backgroundOf(source as Genre, new Set(texts.flat())) : [];
  const cutters = models.map((model) => {
    const learned = new LearnedWords(newWordsIn([...texts.flat(), ...background], model), model);
    return new Cutter(model, { learned });
  });

  const dictionaries: JiebaName[] = SIMPLIFIED.includes(source)
    ? ['mainland']
    : ['taiwan', 'bothScripts'];
  const cuts = new Map<string, (fold: number) => Cut>();
  cuts.set('dapei', (fold) => (text) => cutText(cutters[fold], text));
  for (const name of dictionaries)
    for (const hmm of [false, true])
      cuts.set(`${name} ${hmm ? 'on' : 'off'}`, () => jieba(name, hmm));

  for (const [cutBy, cutFor] of cuts) {
    const cut = texts.map((some, fold) => some.map(cutFor(fold)));
    const study = new Study([...cut, background.map(cutFor(0))], 2);
    const sums = new Float64Array(SUMS * study.table.size);
    cutters.forEach((cutter, fold) => addSums(sums, study.contexts(fold, cutter, traitsOf)));
    const truths = truthsOf(gold.flat(), cut.flat(), true);
    const describe = rowDescriber(study.table, sums, traitsOf);
    for (const [row, pair] of study.pairs().entries()) {
      const truth = truths.get(pair);
      const features = truth && describe(row);
      if (features) yield { ...truth, source, cutBy, buried, pair, features };
    }
  }
}

export function pairExamples(suffixes: string): PairExample[] {
  const examples = [...labelledExamples(), ...treebankExamples()];
  const models = foldModels(examples);
  const traitsOf = traitReader(models[0], suffixes);
  return [...new Set(examples.map(({ source }) => source))].flatMap((source) => {
    const own = examples.filter((example) => example.source === source);
    const settings = BURIED_IN.includes(source as Genre) ? [false, true] : [false];
    return settings.flatMap((buried) => [...examplesOf(source, own, models, traitsOf, buried)]);
  });
}
