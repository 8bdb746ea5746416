import type { Store } from '../../store/store.ts';
import { Content, tooLong } from '../content.ts';
import type { TextFile } from '../files.ts';
import { PREFIX_BYTES } from '../limits.ts';
import { placeOf } from '../lines.ts';
import type { JsonRecord } from '../records.ts';
import { decoded } from './decode.ts';
import { delimitedRecords } from './delimited.ts';
import { detectFormat } from './detect.ts';
import { jsonLines, JsonSplitter } from './json-values.ts';
import type { Format } from './names.ts';
import { parquetRecords } from './parquet.ts';
import { rangesOf } from './ranges.ts';
import { CONLLU, tokenRecords, tokenText, VERTICAL } from './token-lines.ts';

export interface FormatOptions {
  format?: Format;
  encoding?: string;
  textField?: string;
}

/** A file as one of the two forms that the rest of dapei reads: UTF-8 text, or JSON Lines. */
export interface Converted extends TextFile {
  /** What a line is to the user, if the lines are records: their own line, or a row or item. */
  records?: 'line' | 'record';
  /** Set by a format that only ever holds words, which names the field too. */
  tokenized?: boolean;
}

async function* serialized(
  name: string,
  records: AsyncIterable<JsonRecord>,
): AsyncGenerator<Uint8Array> {
  const plain = (_: string, value: unknown) => (typeof value === 'bigint' ? String(value) : value);
  let lines = '';
  let number = 0;
  for await (const record of records) {
    number++;
    try {
      lines += `${JSON.stringify(record, plain)}\n`;
    } catch (error) {
      // Escapes can make a record longer than any string may be.
      throw error instanceof RangeError ? tooLong(placeOf(name, number, 'record')) : error;
    }
    if (lines.length < PREFIX_BYTES) continue;
    yield Buffer.from(lines);
    lines = '';
  }
  yield Buffer.from(lines);
}

/** Undefined if the file is not text at all. */
export async function convert(
  store: Store,
  packed: TextFile,
  options: FormatOptions,
): Promise<Converted | undefined> {
  const { name } = packed;
  const asRecords = (lines: AsyncIterable<Uint8Array>): Converted => ({
    name,
    content: new Content(lines),
    records: 'record',
  });
  if (options.format === 'parquet' || packed.content.startsWith('PAR1')) {
    return asRecords(serialized(name, parquetRecords(name, await rangesOf(store, packed))));
  }

  const file = await decoded(packed, options.encoding);
  const { content } = file;
  await content.readPast(PREFIX_BYTES);
  if (
    content.startsWith('%PDF-') ||
    content.bytes.subarray(0, 1024).filter((byte) => byte === 0).length > 3
  )
    return undefined;
  const sample = new TextDecoder().decode(content.bytes.subarray(0, PREFIX_BYTES));
  const format = options.format ?? detectFormat(name, sample);

  if (format === 'text') return file;
  if (format === 'csv')
    return asRecords(serialized(name, delimitedRecords(file, options.textField)));
  if (format === 'conllu' || format === 'vertical') {
    const tokens = format === 'conllu' ? CONLLU : VERTICAL;
    if (tokens.documents.test(sample))
      return { ...asRecords(serialized(name, tokenRecords(file, tokens))), tokenized: true };
    return { name, content: new Content(tokenText(file, tokens)), tokenized: true };
  }
  if (isValuePerLine(sample, format, content.bytes.length <= PREFIX_BYTES))
    return { ...file, records: 'line' };
  return asRecords(jsonLines(file, /^\s*\[/.test(sample) && !isWordList(sample)));
}

/** Both extensions get used for both kinds of file, so the first line decides where it can. */
function isValuePerLine(sample: string, format: Format, isWhole: boolean): boolean {
  const [, first, more] = /^\s*([^\r\n]*)(\s+\S)?/.exec(sample) as RegExpExecArray;
  if (/^(\[\s*(\{|$)|\{\s*$)/.test(first)) return false;
  if (format === 'jsonl' || (isWhole && first.startsWith('{') && more === undefined)) return true;
  const splitter = new JsonSplitter(false);
  splitter.split(Buffer.from(first));
  return splitter.isComplete && more !== undefined;
}

/** Whether an array is one document's words, perhaps with tags, and not a list of documents. */
function isWordList(sample: string): boolean {
  if (
    /^\s*\[\s*(\[\s*"[^"]*"\s*,\s*"[A-Za-z][\w+-]*"\s*\]|\{\s*"word"\s*:\s*"[^"]*"\s*,\s*"(tag|pos)")/.test(
      sample,
    )
  )
    return true;
  if (!/^\s*\[\s*"/.test(sample)) return false;
  const items = sample
    .split(/"\s*,\s*"/)
    .map((item) => item.replace(/\\u..../g, '_').replace(/^\s*\[\s*"|"\s*\]\s*$/g, ''));
  return (
    items.join('').length < 4 * items.length &&
    !items.some((item) => /\S\s+\S/.test(item) && /[^ -~]/.test(item))
  );
}
