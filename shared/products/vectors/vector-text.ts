import { InputError } from '../../base/errors.ts';
import { grouped } from '../../base/text/wording.ts';
import type { TextFile } from '../../input/files.ts';
import { MOST_DIMENSIONS, type DenseVectors } from './dense-vectors.ts';

const LONGEST_LINE = 1 << 20;
const [TAB, NEWLINE, SPACE] = [0x09, 0x0a, 0x20];
const REMEDY = "Give fastText's .vec, .vec.gz or .bin, in UTF-8.";

/** Returns false if it gave up at a line too long to be a vector. */
async function forEachLine(
  content: TextFile['content'],
  visit: (line: Buffer) => void,
): Promise<boolean> {
  while (!content.ended || content.bytes.length > 0) {
    if (content.bytes.length > LONGEST_LINE && !content.bytes.includes(NEWLINE)) return false;
    await content.readPast(content.bytes.length);
    const whole = content.ended ? content.bytes.length : content.bytes.lastIndexOf(NEWLINE) + 1;
    const lines = content.take(whole);
    for (let start = 0, end; start < whole; start = end + 1) {
      end = lines.indexOf(NEWLINE, start);
      if (end < 0) end = whole;
      visit(lines.subarray(start, end));
    }
  }
  return true;
}

/** Reads lines of a word and its numbers, after an optional line with their count and length. */
export async function readVectorText(
  { name, content }: TextFile,
  numbers: Map<string, number>,
): Promise<DenseVectors> {
  const vectors = { dimensions: 0, values: new Float32Array(0) };
  const wanted = new Map(numbers);
  let [lineNumber, found, promised] = [0, 0, 0];
  const refusal = (fault: string) =>
    new InputError(`${name}, line ${lineNumber}: ${fault}. ${REMEDY}`);
  const fieldsOf = (line: Buffer, start = 0) =>
    line
      .toString('utf8', start)
      .trim()
      .split(/[ \t]+/);

  /** Returns whether the line is a header. */
  const begin = (fields: string[]) => {
    const isHeader = fields.length === 2 && fields.every((field) => /^\d+$/.test(field));
    [promised, vectors.dimensions] = isHeader ? fields.map(Number) : [0, fields.length - 1];
    if (vectors.dimensions < 1 || vectors.dimensions > MOST_DIMENSIONS)
      throw refusal('this is not the start of a file of word vectors');
    vectors.values = new Float32Array(numbers.size * vectors.dimensions);
    return isHeader;
  };

  if (content.bytes.toString('utf8', 0, 3) === '\ufeff') content.take(3);
  const ended = await forEachLine(content, (line) => {
    lineNumber++;
    if (line.length < 2 || (vectors.dimensions === 0 && begin(fieldsOf(line)))) return;
    let end = 0;
    while (end < line.length && line[end] !== SPACE && line[end] !== TAB) end++;
    const word = line.toString('utf8', 0, end);
    const number = wanted.get(word);
    // Parsing is most of the cost, so only the first vector and the wanted ones are checked.
    if (found++ > 0 && number === undefined) return;
    const values = Float32Array.from(fieldsOf(line, end), Number);
    if (values.length !== vectors.dimensions || !values.every(Number.isFinite))
      throw refusal(`expected a word and ${vectors.dimensions} numbers`);
    if (number !== undefined) vectors.values.set(values, number * vectors.dimensions);
    wanted.delete(word);
  });
  if (!ended || found === 0) throw new InputError(`${name}: it holds no word vectors. ${REMEDY}`);
  if (found < promised) {
    throw new InputError(
      `${name}: it has ${grouped(found)} vectors, but its first line says ${grouped(promised)}. Download it again, or correct that line.`,
    );
  }
  return vectors;
}
