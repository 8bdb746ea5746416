// Chooses the clauses to label next: at random, or where the cutter is least sure.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import type { Cutter } from '../../shared/analysis/words/cutter.ts';
import { PAD, SCALE } from '../../shared/analysis/words/layout.ts';
import { unitsOf } from '../../shared/analysis/words/symbols.ts';
import { NUMERALS } from '../../shared/chinese/numerals.ts';
import { writeBatch, type Batch } from './batch.ts';
import { clausesOf, GENRES, isKeptAside, type Genre, type Passage } from './genres.ts';
import { readLabels } from './labels.ts';

const BATCH_CHARACTERS = 3600;
/** Each genre's share of a round. The model-written genres are labelled whole. */
const SHARES = {
  judgments: 11,
  meetings: 6,
  'wikipedia-traditional': 6,
  'wikipedia-simplified': 5,
  'mainland-law': 3,
  statutes: 3,
} satisfies Partial<Record<Genre, number>>;
/** A gap is doubtful below these log-odds. */
const DOUBTFUL = 2 * SCALE;

const BLANKED = new RegExp(`[\\d０-９,.${NUMERALS}]+|.○+`, 'g');

/** Clauses that differ only in their numbers and masked names have one form. */
export const formOf = (text: string): string => text.replace(BLANKED, '#');

/** A clause of each new form, in an order that is as good as random. Rows of drawn tables are left out. */
function poolOf(genre: Genre, taken: Set<string>): Passage[] {
  const forms = new Map<string, Passage>();
  for (const document of GENRES[genre]()) {
    if (isKeptAside(document)) continue;
    for (const passage of clausesOf(document, genre)) {
      const around = document.text.slice(Math.max(0, passage.start - 40), passage.end + 40);
      const form = formOf(passage.text);
      if (!/[─-╿]/.test(around) && !taken.has(form) && !forms.has(form)) forms.set(form, passage);
    }
  }
  return [...forms]
    .map(([form, passage]) => ({ order: crc32(form), passage }))
    .sort((a, b) => a.order - b.order)
    .map(({ passage }) => passage);
}

/** The pairs of symbols between which the cutter is unsure, each with its doubt, up to 1. */
function doubtsIn(text: string, cutter: Cutter): Map<string, number> {
  cutter.cut(unitsOf(text), 0, text.length);
  const { symbols, scores } = cutter;
  const doubts = new Map<string, number>();
  for (let i = PAD + 1; i < symbols.end; i++) {
    const doubt = 1 - Math.abs(scores[symbols.starts[i]]) / DOUBTFUL;
    if (doubt > 0) doubts.set(symbols.key(i - 1, i + 1), doubt);
  }
  return doubts;
}

/** The clauses with the most doubt for their length. A doubt counts more if it is common, and only until it is asked. */
export function* leastSure(
  pool: Passage[],
  cutter: Cutter,
  asked: Set<string>,
): Generator<Passage> {
  const candidates = pool.map((passage) => ({
    passage,
    doubts: doubtsIn(passage.text, cutter),
    worth: 0,
  }));
  const clauses = new Map<string, number>();
  for (const { doubts } of candidates)
    for (const pair of doubts.keys()) clauses.set(pair, (clauses.get(pair) ?? 0) + 1);
  const worthOf = ({ passage, doubts }: (typeof candidates)[number]) => {
    let worth = 0;
    for (const [pair, doubt] of doubts)
      if (!asked.has(pair)) worth += doubt * Math.log(1 + (clauses.get(pair) ?? 0));
    // Tags and relations are learned from the same labels, and a scrap teaches them nothing.
    return worth / (passage.text.length + 12);
  };
  for (const candidate of candidates) candidate.worth = worthOf(candidate);
  for (const candidate of candidates.sort((a, b) => b.worth - a.worth)) {
    if (worthOf(candidate) < 0.85 * candidate.worth) continue;
    for (const pair of candidate.doubts.keys()) asked.add(pair);
    yield candidate.passage;
  }
}

export interface Round {
  name: string;
  /** Batches are numbered from here, over 20 numbers, so that the genres take turns. */
  first: number;
  /** How many batches to draw in each way. */
  unsure: number;
  random: number;
  /** The folders of the batches drawn before. The new ones go into the first. */
  folders: string[];
}

export function drawRound({ name, first, unsure, random, folders }: Round, cutter: Cutter): void {
  const drawn = folders
    .flatMap((folder) => readdirSync(folder).map((file) => `${folder}/${file}`))
    .filter((path) => path.endsWith('.json') && existsSync(path))
    .map((path) => JSON.parse(readFileSync(path, 'utf8')) as Batch);
  const labelled = (Object.keys(GENRES) as Genre[]).flatMap((genre) =>
    (['train', 'aside-1', 'aside-2'] as const).flatMap((part) => readLabels(genre, part)),
  );
  const passages = [
    ...drawn.flatMap((batch) => batch.passages),
    ...labelled.map(({ passage }) => passage),
  ];
  const taken = new Set(passages.map(({ text }) => formOf(text)));
  const waiting = drawn.filter(({ part }) => part === 'train').flatMap((batch) => batch.passages);
  const asked = new Set(waiting.flatMap(({ text }) => [...doubtsIn(text, cutter).keys()]));

  const whole = Object.values(SHARES).reduce((sum, share) => sum + share);
  let dealt = 0;
  for (const [genre, share] of Object.entries(SHARES) as [Genre, number][]) {
    const pool = poolOf(genre, taken);
    dealt += share;
    const shareOf = (batches: number) =>
      Math.round((batches * dealt) / whole) - Math.round((batches * (dealt - share)) / whole);
    const sources = [
      ...Array<Iterator<Passage>>(shareOf(unsure)).fill(leastSure(pool, cutter, asked)),
      ...Array<Iterator<Passage>>(shareOf(random)).fill(pool.values()),
    ];
    sources.forEach((source, i) => {
      const number = first + Math.floor((20 * i) / sources.length);
      writeBatch(`${folders[0]}/${number}-${genre}-train-${name}-${i}`, {
        genre,
        part: 'train',
        passages: takeBatch(source, taken),
      });
    });
  }
}

function takeBatch(source: Iterator<Passage>, taken: Set<string>): Passage[] {
  const passages: Passage[] = [];
  for (let characters = 0, next; characters < BATCH_CHARACTERS && !(next = source.next()).done;) {
    const { text } = next.value;
    if (taken.has(formOf(text))) continue;
    taken.add(formOf(text));
    passages.push(next.value);
    characters += text.length;
  }
  return passages;
}
