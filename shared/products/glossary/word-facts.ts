import { mix } from '../../base/arrays/random.ts';
import { readPackaged } from '../../base/packaged.ts';
import { decodeTable, encodeTable, jsonColumn, parseJsonColumn } from '../../store/table.ts';
import type { NameShapes } from './name-shape.ts';

export const FACTS_FILE = 'word-facts.bin';

/** What a word can do in a term. */
export const WORD_CLASSES = [
  /** In no dictionary. */
  'unknown',
  'noun',
  'verb',
  'modifier',
  /** An adverb, or a prefix such as 不 or 被: it may open a term, but never ends one. */
  'adverb',
  /** A classifier or a word of position, such as 條 or 上. */
  'bound',
  /** The name of a place or a body. */
  'proper',
  /** Not Chinese. */
  'foreign',
  'function',
  'number',
  'person',
] as const;
export type WordClass = (typeof WORD_CLASSES)[number];

export const CLOSED_WORD_CLASSES: readonly WordClass[] = ['function', 'bound', 'adverb'];

/** What the packaged dictionaries say of a word. */
export interface Facts {
  wordClass: WordClass;
  /** Its uses in ten million words of general text. */
  rate: number;
  /** Whether CC-CEDICT defines it as something other than a person. */
  defined: boolean;
}

const NO_FACTS: Facts = { wordClass: 'unknown', rate: 0, defined: false };

interface Columns {
  /** Ascending. A hash stands for its word, so that half a million words need no loading. */
  hashes: Float64Array;
  classes: Uint8Array;
  rates: Uint32Array;
  defined: Uint8Array;
  names: Uint8Array;
}

/** Of 48 bits: one unlisted word in 500 million is taken for a listed one. */
function hashOf(word: string): number {
  let [high, low] = [1, 2];
  for (let i = 0; i < word.length; i++) {
    high = mix(high + word.charCodeAt(i));
    low = mix(low ^ high);
  }
  return (high >>> 0) * 0x10000 + (low >>> 16);
}

export function encodeFacts(words: Map<string, Facts>, names: NameShapes): Buffer {
  const rows = [...words]
    .map(([word, facts]) => ({ hash: hashOf(word), ...facts }))
    .sort((a, b) => a.hash - b.hash);
  return Buffer.concat(
    encodeTable<Columns>({
      hashes: Float64Array.from(rows, (row) => row.hash),
      classes: Uint8Array.from(rows, (row) => WORD_CLASSES.indexOf(row.wordClass)),
      rates: Uint32Array.from(rows, (row) => row.rate),
      defined: Uint8Array.from(rows, (row) => Number(row.defined)),
      names: jsonColumn(names),
    }),
  );
}

let packaged: Columns | undefined;

function columns(): Columns {
  packaged ??= decodeTable<Columns>(readPackaged(FACTS_FILE));
  if (!packaged) throw new Error(`data/${FACTS_FILE} is damaged. Install dapei again.`);
  return packaged;
}

export const packagedNameShapes = () => parseJsonColumn(columns().names) as NameShapes;

/** Hashes are even, so a bucket of this width holds a word or two. */
const BUCKET_WIDTH = 1 << 30;
let bucketStarts: Uint32Array | undefined;

function startsOf(hashes: Float64Array): Uint32Array {
  const starts = new Uint32Array(1 << 18);
  for (let bucket = 0, row = 0; bucket < starts.length; starts[bucket++] = row)
    while (hashes[row] < bucket * BUCKET_WIDTH) row++;
  return starts;
}

export function factsOf(word: string): Facts {
  const { hashes, classes, rates, defined } = columns();
  const hash = hashOf(word);
  bucketStarts ??= startsOf(hashes);
  let row = bucketStarts[Math.floor(hash / BUCKET_WIDTH)];
  while (row < hashes.length - 1 && hashes[row] < hash) row++;
  if (hashes[row] !== hash) return NO_FACTS;
  return { wordClass: WORD_CLASSES[classes[row]], rate: rates[row], defined: defined[row] === 1 };
}

/** The ways to read a word as two listed ones. Another segmenter may have joined them. */
export function halvesOf(word: string): [Facts, Facts][] {
  const halves: [Facts, Facts][] = [];
  for (let cut = 1; cut < word.length && word.length <= 8; cut++)
    halves.push([factsOf(word.slice(0, cut)), factsOf(word.slice(cut))]);
  return halves.filter((pair) => pair.every(({ rate }) => rate > 0));
}
