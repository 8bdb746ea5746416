// The texts that are labelled, and which of their documents are kept aside for testing.

import { readdirSync, readFileSync } from 'node:fs';
import { crc32, gunzipSync } from 'node:zlib';
import { MATERIAL } from '../workshop.ts';

export interface Document {
  id: string;
  text: string;
}

/** A stretch of a document, in UTF-16 units. Its text has no white space. */
export interface Passage {
  document: string;
  start: number;
  end: number;
  text: string;
}

const CORPORA = `${MATERIAL}/corpora`;

const records = (name: string) =>
  gunzipSync(readFileSync(`${CORPORA}/${name}`))
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Document & Record<string, string>);

const wikipedia = (wanted: string) =>
  records('wikipedia.jsonl.gz').filter(({ script }) => script === wanted);

/** Model-written, one document a line. */
const written = (name: string) =>
  readFileSync(`${import.meta.dirname}/../texts/${name}.txt`, 'utf8')
    .trim()
    .split('\n')
    .map((text, i) => ({ id: `${name}-${i + 1}`, text }));

export const GENRES = {
  judgments: () =>
    readdirSync(`${CORPORA}/judgments`)
      .flatMap((name) => records(`judgments/${name}`))
      .map(({ JID, JFULL }) => ({ id: JID, text: JFULL })),
  statutes: () => records('statutes.jsonl.gz'),
  meetings: () => records('meetings.jsonl.gz'),
  'mainland-law': () => records('mainland-law.jsonl.gz'),
  'wikipedia-traditional': () => wikipedia('traditional'),
  'wikipedia-simplified': () => wikipedia('simplified'),
  news: () => written('news'),
  forum: () => written('forum'),
} satisfies Record<string, () => Document[]>;

export type Genre = keyof typeof GENRES;

export const isKeptAside = ({ id }: Pick<Document, 'id'>): boolean => crc32(id) % 10 === 0;

export const passageText = (text: string, start: number, end: number): string =>
  text.slice(start, end).replace(/\s/g, '');

/** A line break after this many characters, in a judgment, only wraps the line. */
const WRAP = /(?<=^.{26,})\r?\n[ \u3000]*/gm;
const CLAUSE = /(?:[^\s，。；：！？,;:!?─-╿]|(?<=\d)[,:](?=\d))+/gu;
const [SHORTEST, LONGEST] = [3, 48];

/** The clauses that are worth a labeller's time: whole, of some length, and mostly Chinese. */
export function* clausesOf({ id, text }: Document, genre: Genre): Generator<Passage> {
  // Courts wrap their lines, and pad their numbers with spaces.
  const fill = (space: string) => '\0'.repeat(space.length);
  const joined =
    genre === 'judgments'
      ? text.replace(WRAP, fill).replace(/(?<=\d) (?=\p{sc=Han})|(?<=\p{sc=Han}) (?=\d)/gu, fill)
      : text;
  for (const { 0: clause, index: start } of joined.matchAll(CLAUSE)) {
    const end = start + clause.length;
    const passage = { document: id, start, end, text: passageText(text, start, end) };
    const { length } = passage.text;
    const chinese = passage.text.match(/\p{sc=Han}/gu)?.length ?? 0;
    const padded = /[ \u3000]/.test(text[end] ?? '') && genre === 'judgments';
    if (length >= SHORTEST && length <= LONGEST && 2 * chinese > length && !padded) yield passage;
  }
}
