// The committed labels: training/labels/GENRE.PART.tsv, with a line for each passage. It has the
// document, the start and end, a CRC-32 of the text, and the words without their text.

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { GENRES, passageText, type Genre, type Passage } from './genres.ts';
import { withoutText, withText, type LabelledWord } from './notation.ts';

/** The documents kept aside are labelled twice, independently. They are for final figures alone. */
export type Part = 'train' | 'aside-1' | 'aside-2';

export interface Labelled {
  passage: Passage;
  words: LabelledWord[];
}

const pathOf = (genre: Genre, part: Part) =>
  `${import.meta.dirname}/../labels/${genre}.${part}.tsv`;
const checksumOf = (text: string) => crc32(text).toString(36);

export function readLabels(genre: Genre, part: Part): Labelled[] {
  const path = pathOf(genre, part);
  if (!existsSync(path)) return [];
  const texts = new Map(GENRES[genre]().map(({ id, text }) => [id, text]));
  return readFileSync(path, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line, i) => {
      const [document, from, to, checksum, labels] = line.split('\t');
      const [start, end] = [Number(from), Number(to)];
      const text = passageText(texts.get(document) ?? '', start, end);
      if (checksumOf(text) !== checksum)
        throw new Error(`${path}, line ${i + 1}: ${document} is not the text that was labelled.`);
      return { passage: { document, start, end, text }, words: withText(labels, text) };
    });
}

/** A passage that was labelled before takes its new labels. */
export function addLabels(genre: Genre, part: Part, more: Labelled[]): void {
  const lines = new Map<string, string>();
  for (const { passage, words } of [...readLabels(genre, part), ...more]) {
    const { document, start, end, text } = passage;
    const line = [document, start, end, checksumOf(text), withoutText(words)].join('\t');
    lines.set(`${document} ${start}`, `${line}\n`);
  }
  writeFileSync(pathOf(genre, part), [...lines.values()].sort().join(''));
}
