import { lookFurther } from './content.ts';
import { evidenceIn, isTelling, looksSegmented, type Evidence } from './evidence.ts';
import type { Converted, FormatOptions } from './formats/convert.ts';
import { PREFIX_BYTES } from './limits.ts';
import { countLines, LineFinder, placed, PlacedError, placeOf, requireUtf8 } from './lines.ts';
import {
  findField,
  findIdField,
  findTextField,
  flatten,
  forEachRecord,
  unclearField,
  type JsonRecord,
} from './records.ts';
import { findMargin, linesOf } from './rejoin.ts';
import { findTagStyle, TAG_MARK, type TagStyle } from './tags.ts';
import { resolveWhere, type Where } from './where.ts';

/** What the user said about the input. What is left out is told from the text. */
export interface ReadOptions extends FormatOptions {
  segmented?: boolean;
  document?: 'file' | 'line';
  where?: string[];
}

/** How to read one file. What is undefined follows the corpus as a whole. */
export interface Layout extends Pick<Converted, 'records'> {
  file: string;
  /** Where a record has its text. Plain text has none. */
  field?: string;
  idField?: string;
  where?: Where;
  tags?: TagStyle;
  segmented?: boolean;
  perLine?: boolean;
  margin: number;
}

/**
 * Decides how to read a file from a fixed prefix, so that the answer is the same however it is cut.
 * Undefined for records with no text, unless the file is `required`.
 */
export async function surveyFile(
  file: Converted,
  options: ReadOptions,
  required: boolean,
): Promise<{ layout: Layout; evidence: Evidence } | undefined> {
  await file.content.readPast(PREFIX_BYTES);
  const layout: Layout = { file: file.name, records: file.records, margin: 0 };
  const records = file.records ? await sampleRecords(file) : [];
  let sample = file.records ? '' : file.content.bytes.toString('utf8', 0, PREFIX_BYTES);
  let { tokenized } = file;
  if (file.records) {
    const given = tokenized || records.length === 0 ? 'text' : options.textField;
    const field =
      given === undefined
        ? findTextField(records, file.name)
        : (findField(records, [given]) ?? given);
    if (field === undefined && required) throw unclearField(records, file.name);
    if (field === undefined) return undefined;
    Object.assign(layout, { field, idField: findIdField(records) });
    sample = records
      .map((record) => flatten(record[field]))
      .join('\n')
      .slice(0, PREFIX_BYTES);
    tokenized ||=
      records.some((record) => Array.isArray(record[field])) && sample.includes(TAG_MARK);
  }
  if (options.where && file.content.bytes.length > 0)
    layout.where = resolveWhere(options.where, records, file.name);

  const evidence = evidenceIn(sample);
  if (options.segmented !== false && !tokenized) layout.tags = findTagStyle(sample);
  if (tokenized || layout.tags) layout.segmented = true;
  else
    layout.segmented =
      options.segmented ?? (isTelling(evidence) ? looksSegmented(evidence) : undefined);
  if (!file.records && !layout.segmented) layout.margin = findMargin(linesOf(sample));
  return { layout, evidence };
}

async function sampleRecords({ name, content, records: unit }: Converted): Promise<JsonRecord[]> {
  const end = () => new LineFinder(content.bytes).endOf(PREFIX_BYTES - 1);
  const place = () => placeOf(name, countLines(content.bytes), unit);
  for (let reach = PREFIX_BYTES; !content.ended && end() === content.bytes.length;) {
    await content.readPast((reach = lookFurther(reach, place)));
  }
  const lines = content.bytes.subarray(0, end());
  const records: JsonRecord[] = [];
  try {
    requireUtf8(lines);
    forEachRecord(lines, (record) => records.push(record));
  } catch (error) {
    throw error instanceof PlacedError ? placed(name, error, 0, unit) : error;
  }
  return records;
}
