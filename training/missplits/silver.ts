import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { HAN } from '../../shared/chinese/characters.ts';
import { findMargin, linesOf, rejoin } from '../../shared/input/rejoin.ts';
import { detectorLexicon } from '../../shared/products/missplits/lexicon.ts';
import type { Sentences } from '../treebanks.ts';
import { CACHE, cached, condaEnvironment, judgmentTexts, MATERIAL, time } from '../workshop.ts';

// Treebanks are too small to show what errors look like in a large corpus. So large corpora are
// labelled by a segmenter that shares nothing with jieba, and its cuts stand in for the truth.

const CLAUSE = /[\u3400-\u9fff0-9A-Za-z０-９○]+/g;
const ANY_HAN = new RegExp(HAN, 'gu');

const unzip = (name: string) => gunzipSync(readFileSync(`${MATERIAL}/corpora/${name}`)).toString();

function clausesOf(text: string): string[] {
  const lines = linesOf(text);
  return [...rejoin(lines, findMargin(lines))].join('\n').match(CLAUSE) ?? [];
}

const RAW_CLAUSES = {
  forum: () => unzip('ptt.txt.gz').replaceAll('\u3000', '').match(CLAUSE) ?? [],
  statutes: () =>
    unzip('statutes.jsonl.gz')
      .trim()
      .split('\n')
      .filter((_, i) => i % 4 === 0)
      .flatMap((line) => clausesOf((JSON.parse(line) as { text: string }).text)),
  judgments: () =>
    judgmentTexts()
      .filter((_, i) => i % 6 === 0)
      .flatMap(clausesOf),
};
export type SilverName = keyof typeof RAW_CLAUSES;

export const toSimplified = (text: string): string =>
  text.replace(ANY_HAN, (character) =>
    character.length > 1
      ? character
      : String.fromCharCode(detectorLexicon().fold(character.charCodeAt(0))),
  );

/** Texts in their own script, as the teacher cuts them. The cuts are kept under `name`. */
export function cutByTeacher(name: string, texts: string[]): Sentences {
  const distinct = [...new Set(texts)];
  const path = cached(`teacher-${name}.txt`, (output) => {
    const prefix = condaEnvironment('teacher', 'spacy-model-zh_core_web_sm=3.8.0', 'click');
    const input = `${CACHE}/teacher-input.txt`;
    writeFileSync(input, distinct.map(toSimplified).join('\n'));
    time([`${prefix}/bin/python`, `${import.meta.dirname}/teacher.py`, input], output);
  });
  const cuts = readFileSync(path, 'utf8').split('\n');
  const tokens = new Map(
    distinct.map((text, i) => {
      let at = 0;
      return [text, cuts[i].split(' ').map(({ length }) => text.slice(at, (at += length)))];
    }),
  );
  return texts.map((text) => tokens.get(text) ?? []);
}

export const silverCorpus = (name: SilverName): Sentences =>
  cutByTeacher(name, RAW_CLAUSES[name]());
