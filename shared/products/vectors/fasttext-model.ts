import { InputError } from '../../base/errors.ts';
import type { TextFile } from '../../input/files.ts';
import { MOST_DIMENSIONS, type DenseVectors } from './dense-vectors.ts';

// A fastText model: a header, the words, then a matrix with a row for each word and for each bucket
// of character n-grams. A word's vector is the mean of its own row, if any, and its n-grams' rows.

const MAGIC = 793712314;
const HEADER_BYTES = 92;
const SUPERVISED = 3;
const LONGEST_WORD = 1 << 16;
/** After a word's closing 0 come its count and its type. */
const ENTRY_TAIL = 10;

export const isFastTextModel = (start: Buffer): boolean =>
  start.length >= 4 && start.readInt32LE(0) === MAGIC;

const damaged = ({ name }: TextFile) =>
  new InputError(`${name}: the fastText model is damaged or cut short. Download it again.`);

async function take(file: TextFile, length: number): Promise<Buffer> {
  await file.content.readPast(length - 1);
  if (file.content.bytes.length < length) throw damaged(file);
  return file.content.take(length);
}

async function readHeader(file: TextFile) {
  const bytes = await take(file, HEADER_BYTES);
  const at = (offset: number) => bytes.readInt32LE(offset);
  const [version, dimensions, buckets, entries, words] = [4, 8, 40, 64, 68].map(at);
  if (version !== 11 && version !== 12)
    throw new InputError(
      `${file.name}: fastText format ${version} is unknown. Give its .vec file.`,
    );
  if (at(84) >= 0) throw quantised(file); // Only a quantised model is pruned.
  if (dimensions < 1 || dimensions > MOST_DIMENSIONS || buckets < 0) throw damaged(file);
  const hasGrams = buckets > 0 && !(version === 11 && at(36) === SUPERVISED);
  return { dimensions, buckets, entries, words, shortest: at(44), longest: hasGrams ? at(48) : 0 };
}
type Header = Awaited<ReturnType<typeof readHeader>>;

const quantised = ({ name }: TextFile) =>
  new InputError(`${name}: a quantised model (.ftz) cannot be read. Give its .bin or .vec file.`);

/** The rows of a word's n-grams. The hash is FNV-1a over bytes taken as signed, as fastText has it. */
function gramRows(word: string, { words, buckets, shortest, longest }: Header): number[] {
  const characters = Array.from(`<${word}>`, (character) => Buffer.from(character));
  const rows: number[] = [];
  for (let first = 0; first < characters.length; first++) {
    let hash = 0x811c9dc5;
    for (let last = first; last < Math.min(characters.length, first + longest); last++) {
      for (const byte of characters[last])
        hash = Math.imul(hash ^ ((byte << 24) >> 24), 0x01000193);
      const isBracket = first === last && (first === 0 || last === characters.length - 1);
      if (last - first + 1 >= shortest && !isBracket) rows.push(words + ((hash >>> 0) % buckets));
    }
  }
  return rows;
}

async function forEachEntry(
  file: TextFile,
  entries: number,
  visit: (word: string, row: number) => void,
) {
  const { content } = file;
  for (let row = 0; row < entries; row++) {
    if (content.bytes.length < LONGEST_WORD && !content.ended) await content.readPast(LONGEST_WORD);
    const end = content.bytes.indexOf(0);
    if (end < 0) throw damaged(file);
    visit(content.take(end + ENTRY_TAIL).toString('utf8', 0, end), row);
  }
}

export async function readFastTextModel(
  file: TextFile,
  numbers: Map<string, number>,
): Promise<DenseVectors> {
  const header = await readHeader(file);
  const { dimensions } = header;
  // Each use of a row by a word, as one number that sorts by row.
  const uses: number[] = [];
  const rowCounts = new Uint32Array(numbers.size);
  const use = (row: number, number: number) => {
    uses.push(row * numbers.size + number);
    rowCounts[number]++;
  };
  await forEachEntry(file, header.entries, (word, row) => {
    const number = numbers.get(word);
    if (number !== undefined && row < header.words) use(row, number);
  });
  for (const [word, number] of numbers) for (const row of gramRows(word, header)) use(row, number);

  const shape = await take(file, 17);
  if (shape[0] !== 0) throw quantised(file);
  const rows = Number(shape.readBigInt64LE(1));
  if (rows !== header.words + header.buckets || Number(shape.readBigInt64LE(9)) !== dimensions)
    throw damaged(file);

  const values = new Float32Array(numbers.size * dimensions);
  const sorted = Float64Array.from(uses).sort();
  const batch = Math.ceil((1 << 18) / dimensions);
  for (let first = 0, next = 0; first < rows; first += batch) {
    const end = Math.min(rows, first + batch);
    const bytes = await take(file, 4 * dimensions * (end - first));
    for (; next < sorted.length && sorted[next] < end * numbers.size; next++) {
      const number = sorted[next] % numbers.size;
      const from = 4 * dimensions * ((sorted[next] - number) / numbers.size - first);
      for (let i = 0; i < dimensions; i++)
        values[number * dimensions + i] += bytes.readFloatLE(from + 4 * i) / rowCounts[number];
    }
  }
  return { dimensions, values };
}
