// Tags and links from raw text that the analyser was not trained or tuned on.

import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { Analyser } from '../../shared/analysis/analyser.ts';
import { deprelOf } from '../../shared/analysis/grammar.ts';
import { cutterWith, packagedAnalyser } from '../../shared/analysis/packaged.ts';
import { readSyntaxModel } from '../../shared/analysis/syntax-model.ts';
import { Cutter } from '../../shared/analysis/words/cutter.ts';
import { readWordModel } from '../../shared/analysis/words/model.ts';
import { unitsOf } from '../../shared/analysis/words/symbols.ts';
import { readFold } from '../../shared/chinese/fold.ts';
import { clausesOf, GENRES, type Genre } from '../../training/labelling/genres.ts';
import { readLabels, type Labelled } from '../../training/labelling/labels.ts';
import { RELATIONS } from '../../training/labelling/notation.ts';
import { analysed } from '../../training/syntax/analysed.ts';
import { Scores } from '../../training/syntax/scores.ts';
import { CACHE, condaEnvironment, MATERIAL, time } from '../../training/workshop.ts';
import { printHeading, printRow, processorSeconds, times } from '../harness.ts';

const FIGURES = ['words', 'UPOS', 'tags', 'names', 'links', ...RELATIONS];
/** The clauses that are timed. spaCy gets an even sample of them. */
const [TIMED, SPACY_STEP] = [150_000, 30];

const load = () => [new Cutter(readWordModel()), new Analyser(readFold(), readSyntaxModel())];
const cutter = cutterWith();

function spacy(texts: string[]) {
  // spaCy imports click, which its package does not ask for.
  const prefix = condaEnvironment('spacy', 'spacy', 'spacy-model-zh_core_web_md', 'click');
  const path = `${CACHE}/spacy.json`;
  writeFileSync(path, JSON.stringify(texts));
  const python = ['env', 'OMP_NUM_THREADS=1', `${prefix}/bin/python`];
  const { output } = time([...python, 'bench/peers/spacy_parse.py', path]);
  return JSON.parse(output) as { seconds: number; objects: string[][] };
}

function onGenres(analyser: Analyser): void {
  printHeading('F1, kept aside', 'against', ...FIGURES);
  const placeOf = ({ passage }: Labelled) => `${passage.document} ${passage.start}`;
  const newScores = () => ({
    first: new Scores(),
    second: new Scores(),
    'each other': new Scores(),
  });
  const show = (name: string, all: Record<string, Scores>) => {
    for (const [against, scores] of Object.entries(all))
      if (scores.f1('words') !== undefined)
        printRow(name, against, ...FIGURES.map((figure) => scores.f1(figure)?.toFixed(3) ?? ''));
  };
  const together = newScores();
  for (const genre of Object.keys(GENRES) as Genre[]) {
    const own = newScores();
    const [first, second] = [readLabels(genre, 'aside-1'), readLabels(genre, 'aside-2')];
    const firstAt = new Map(first.map((clause) => [placeOf(clause), clause.words]));
    for (const scores of [own, together]) {
      for (const { passage, words } of first)
        scores.first.add(words, analysed(analyser, cutter, passage.text));
      for (const clause of second) {
        scores.second.add(clause.words, analysed(analyser, cutter, clause.passage.text));
        const other = firstAt.get(placeOf(clause));
        if (other) scores['each other'].add(other, clause.words);
      }
    }
    show(genre, own);
  }
  show('together', together);
}

/** Each sentence's text, and its `obj` links as the spans of the object and the verb. */
function readObjects(treebank: string) {
  const file = gunzipSync(readFileSync(`${MATERIAL}/gold/ud-${treebank}.conllu.gz`)).toString();
  return file
    .trim()
    .split('\n\n')
    .map((block) => {
      const rows = [...block.matchAll(/^\d+\t.*/gm)].map(([line]) => line.split('\t'));
      let end = 0;
      const spans = rows.map(([, form]) => `${end}-${(end += form.length)}`);
      return {
        text: rows.map(([, form]) => form).join(''),
        objects: rows.flatMap((row, at) =>
          row[7] === 'obj' ? `${spans[at]} ${spans[Number(row[6]) - 1]}` : [],
        ),
      };
    });
}

function objectsIn(analyser: Analyser, sentence: string): string[] {
  const units = unitsOf(sentence);
  return [...sentence.matchAll(/(?:[^，。；：！？,;:!?]|(?<=\d)[,:](?=\d))+/g)].flatMap(
    ({ 0: clause, index }) => {
      const length = analyser.analyse(cutter, units, index, index + clause.length);
      const { starts, ends, tags, heads, relations } = analyser;
      const span = (at: number) => `${index + starts[at]}-${index + ends[at]}`;
      return Array.from({ length }, (_, at) =>
        deprelOf(relations[at], tags[at]) === 'obj' ? [`${span(at)} ${span(heads[at])}`] : [],
      ).flat();
    },
  );
}

function onTreebanks(analyser: Analyser): void {
  printHeading('verb-object F1', 'dapei', 'spaCy zh_core_web_md');
  for (const treebank of ['hk', 'pud']) {
    const sentences = readObjects(treebank);
    const texts = sentences.map(({ text }) => text);
    const f1 = (found: string[][]) => {
      const right = sentences.flatMap(({ objects }, i) =>
        objects.filter((link) => found[i].includes(link)),
      );
      return (
        (2 * right.length) / [...found, ...sentences.map(({ objects }) => objects)].flat().length
      );
    };
    const found = [texts.map((text) => objectsIn(analyser, text)), spacy(texts).objects];
    printRow(treebank, ...found.map((links) => f1(links).toFixed(3)));
  }
}

export function syntax(): void {
  const analyser = packagedAnalyser();
  onGenres(analyser);
  onTreebanks(analyser);
}

export function syntaxSpeed(): void {
  console.log(`\nBoth models load in ${processorSeconds(load).toFixed(3)} s of processor time.`);
  printHeading('characters a second of processor time', 'dapei', 'spaCy zh_core_web_md', 'ratio');
  const analyser = packagedAnalyser();
  for (const genre of ['judgments', 'meetings'] as const) {
    const distinct = new Set<string>();
    for (const document of GENRES[genre]())
      if (distinct.size < TIMED)
        for (const { text } of clausesOf(document, genre)) distinct.add(text);
    const clauses = [...distinct];
    const units = unitsOf(clauses.join(''));
    const seconds = processorSeconds(() => {
      let at = 0;
      for (const { length } of clauses) analyser.analyse(cutter, units, at, (at += length));
    });
    const sample = clauses.filter((_, i) => i % SPACY_STEP === 0);
    const [ours, theirs] = [units.length / seconds, sample.join('').length / spacy(sample).seconds];
    printRow(
      `distinct clauses of the ${genre}`,
      ours.toFixed(0),
      theirs.toFixed(0),
      times(ours / theirs),
    );
  }
}
