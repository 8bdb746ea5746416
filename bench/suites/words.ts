// The cutter on text that it was not trained or tuned on. DAPEI_BASELINE names the dapei.cjs of 0.2.0.

import { writeFileSync } from 'node:fs';
import { cutText, newWordsIn } from '../../shared/analysis/words/cut-text.ts';
import { Cutter } from '../../shared/analysis/words/cutter.ts';
import { LearnedWords } from '../../shared/analysis/words/learned-words.ts';
import { readWordModel, type WordModel } from '../../shared/analysis/words/model.ts';
import { unitsOf } from '../../shared/analysis/words/symbols.ts';
import { foldText } from '../../shared/chinese/fold.ts';
import { clausesOf, GENRES, type Genre } from '../../training/labelling/genres.ts';
import { readLabels, type Labelled } from '../../training/labelling/labels.ts';
import { testTreebanks, type Sentences } from '../../training/treebanks.ts';
import { CACHE, time } from '../../training/workshop.ts';
import { printHeading, printRow, processorSeconds } from '../harness.ts';
import { sinicaTreebank } from '../sinica.ts';
import { wordErrors, type WordErrors } from '../word-errors.ts';

const CUTS = ['0.2.0', 'not adapted', 'adapted'];
const shown = (share: number) => `${(100 * share).toFixed(2)}%`;
const tokensOf = ({ words }: Labelled) => words.map(({ text }) => text);

const distinctClauses = (genre: Genre) => [
  ...new Set(
    GENRES[genre]().flatMap((document) => [...clausesOf(document, genre)].map(({ text }) => text)),
  ),
];

function baselineCut(texts: string[]): string[] | undefined {
  const program = process.env.DAPEI_BASELINE;
  if (!program) return undefined;
  const path = `${CACHE}/words.txt`;
  // The full stop keeps two lines from being read as one that was wrapped.
  writeFileSync(path, texts.join('。\n'));
  return time([process.execPath, program, 'segment', '--raw', path]).output.split(/\s+/);
}

/** Scores each of `CUTS`, of which the last is adapted to the corpus. */
function scorer(model: WordModel, corpus: string[]) {
  const learned = new LearnedWords(newWordsIn(corpus, model), model);
  const cutters = [new Cutter(model), new Cutter(model, { learned })];
  return (gold: Sentences, ...figures: (keyof WordErrors)[]): string[] => {
    const texts = gold.map((tokens) => tokens.join(''));
    const cuts = [
      baselineCut(texts),
      ...cutters.map((cutter) => texts.flatMap((text) => cutText(cutter, text))),
    ];
    return cuts.map((cut) => (cut ? figuresOf(wordErrors(gold.flat(), cut), figures) : ''));
  };
}

const figuresOf = (errors: WordErrors, figures: (keyof WordErrors)[]) =>
  figures.map((figure) => shown(errors[figure])).join(' / ');

function onGenres(model: WordModel): void {
  printHeading('kept aside: missed / 1 − F1', 'words', ...CUTS, 'the other labelling');
  const placeOf = ({ passage }: Labelled) => `${passage.document} ${passage.start}`;
  for (const genre of Object.keys(GENRES) as Genre[]) {
    const score = scorer(model, distinctClauses(genre));
    const parts = [readLabels(genre, 'aside-1'), readLabels(genre, 'aside-2')];
    parts.forEach((part, i) => {
      if (part.length === 0) return;
      const others = new Map(parts[1 - i].map((clause) => [placeOf(clause), tokensOf(clause)]));
      const both = part.filter((clause) => others.has(placeOf(clause)));
      const agreement = wordErrors(
        both.flatMap(tokensOf),
        both.flatMap((clause) => others.get(placeOf(clause)) ?? []),
      );
      const gold = part.map(tokensOf);
      printRow(
        `${genre} ${i + 1}`,
        gold.flat().length,
        ...score(gold, 'missed', 'wrong'),
        both.length > 0 ? figuresOf(agreement, ['missed', 'wrong']) : '',
      );
    });
  }
}

/** Each treebank is its own corpus. Its Simplified form is made character by character. */
function onTreebanks(model: WordModel): void {
  const scored = (gold: Sentences, ...figures: (keyof WordErrors)[]) =>
    scorer(
      model,
      gold.flatMap((tokens) => tokens.join('').split(/[，。；：！？]/)),
    )(gold, ...figures);
  printHeading('missed / 1 − F1', ...CUTS);
  printRow('Sinica Treebank', ...scored(sinicaTreebank(), 'missed', 'wrong'));

  const simplified = (token: string) =>
    token.replace(/\p{sc=Han}+/gu, (han) => foldText(model.fold, han));
  const scripts = {
    Traditional: (token: string) => token,
    Simplified: simplified,
    mixed: (token: string, i: number) => (i % 8 < 4 ? token : simplified(token)),
  };
  printHeading('words that straddle a true boundary', ...CUTS);
  for (const [name, gold] of Object.entries(testTreebanks()))
    for (const [script, spell] of Object.entries(scripts))
      printRow(
        `${name}, ${script}`,
        ...scored(
          gold.map((tokens) => tokens.map(spell)),
          'straddling',
        ),
      );
}

export function words(): void {
  const model = readWordModel();
  onGenres(model);
  onTreebanks(model);
}

export function wordSpeed(): void {
  printHeading('the cutter, on one core', 'by processor time');
  printRow('loading', `${processorSeconds(() => new Cutter(readWordModel())).toFixed(3)} s`);
  const cutter = new Cutter(readWordModel());
  for (const genre of ['judgments', 'meetings'] as const) {
    const clauses = distinctClauses(genre);
    const units = unitsOf(clauses.join(''));
    const seconds = processorSeconds(() => {
      let at = 0;
      for (const { length } of clauses) cutter.cut(units, at, (at += length));
    });
    printRow(
      `the distinct clauses of the ${genre}`,
      `${(units.length / seconds / 1e6).toFixed(2)}M characters/s`,
    );
  }
}
