// A batch is three files: NAME.json, its passages; NAME.txt, what the labeller reads; NAME.out, the answer.

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import type { Genre, Passage } from './genres.ts';
import type { Labelled, Part } from './labels.ts';
import { parseLine, textOf } from './notation.ts';

export interface Batch {
  genre: Genre;
  part: Part;
  passages: Passage[];
}

export function writeBatch(name: string, batch: Batch): void {
  writeFileSync(`${name}.txt`, batch.passages.map(({ text }, i) => `${i + 1} ${text}\n`).join(''));
  // Last, since a labeller takes a batch as soon as this file is there.
  writeFileSync(`${name}.json`, JSON.stringify(batch));
}

/** A later answer to a line replaces an earlier one, and a dash passes the line over. */
export function readAnswers(name: string) {
  const batch = JSON.parse(readFileSync(`${name}.json`, 'utf8')) as Batch;
  const written = existsSync(`${name}.out`) ? readFileSync(`${name}.out`, 'utf8') : '';
  const answers = new Map(
    [...written.matchAll(/^(\d+) +(.+)$/gm)].map(([, number, line]) => [Number(number), line]),
  );
  const labelled: Labelled[] = [];
  const faults: string[] = [];
  batch.passages.forEach((passage, i) => {
    const answer = answers.get(i + 1);
    if (answer?.trim() === '-') return;
    try {
      if (answer === undefined) throw new Error('there is no answer');
      const words = parseLine(answer);
      if (textOf(words) !== passage.text) throw new Error(`the words spell ${textOf(words)}`);
      labelled.push({ passage, words });
    } catch (error) {
      faults.push(`${i + 1} ${passage.text}: ${(error as Error).message}`);
    }
  });
  return { ...batch, labelled, faults };
}
