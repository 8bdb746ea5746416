import type { CsvError } from 'csv-parse';
import { InputError } from '../../base/errors.ts';
import { mebibytes } from '../../base/text/wording.ts';
import { piped, type TextFile } from '../files.ts';
import { PREFIX_BYTES, RECORD_VALUES, TOO_MANY_VALUES, UNCUT_BYTES } from '../limits.ts';
import { isUsualField, type JsonRecord } from '../records.ts';
import { wholeLines } from './whole-lines.ts';

const LENIENT = {
  bom: true,
  relax_column_count: true,
  relax_quotes: true,
  record_delimiter: ['\r\n', '\n', '\r'],
};

const isBlank = (row: string[]) => row.every((cell) => cell.trim() === '');
const filled = (row: string[]) => row.filter((cell) => cell.trim() !== '').length;
const isName = (cell: string) =>
  cell.length <= 40 && !/[，。！？]/.test(cell) && !/^\s*\d+\s*$/.test(cell);

interface Shape {
  delimiter: string;
  /** How many rows come before the data: titles, blank rows and the header. */
  skip: number;
  names: string[];
  /** Higher for a shape that explains the sample better. */
  fit: number;
}

function shapeOf(rows: string[][], delimiter: string, textField?: string): Shape {
  const namesText = (cell: string) =>
    textField ? cell.trim().toLowerCase() === textField.toLowerCase() : isUsualField(cell);
  const data = rows.filter((row) => !isBlank(row));
  const widths = data.map((row) => row.length).sort((a, b) => a - b);
  const width = widths[widths.length >> 1] ?? 1;
  const regular = widths.filter((other) => other === width).length / (widths.length || 1);

  const named = rows.slice(0, 20).findIndex((row) => row.some(namesText));
  const first =
    named >= 0
      ? named
      : rows.findIndex((row) => row.length >= width && filled(row) >= Math.min(2, width));
  // A lone column's first cell is text unless it has a usual name.
  const hasHeader = named >= 0 || (width > 1 && rows[first]?.every(isName));
  const cells = hasHeader ? rows[first] : Array<string>(width).fill('');
  const names = cells.map((cell, i) =>
    cell.trim() && cells.indexOf(cell) === i ? cell.trim() : `${i + 1}`,
  );
  const fit = 4 * Number(named >= 0) + (names.length > 1 ? 2 * regular : 1.5 * regular * regular);
  return { delimiter, skip: hasHeader ? first + 1 : 0, names, fit };
}

/** The file's lines. The parser bounds a row's text, but would gather empty cells without end. */
async function* narrowRows(file: TextFile, delimiter: string): AsyncGenerator<Buffer> {
  const separator = delimiter.charCodeAt(0);
  for await (const lines of wholeLines(file)) {
    const end = lines.length < RECORD_VALUES ? 0 : lines.length;
    for (let at = 0, cells = 1, quoted = false; at < end; at++) {
      if (lines[at] === 0x22) quoted = !quoted;
      else if (lines[at] === 0x0a || lines[at] === 0x0d) [cells, quoted] = [1, false];
      else if (lines[at] === separator && !quoted && ++cells > RECORD_VALUES)
        throw new InputError(`${file.name}: ${TOO_MANY_VALUES}`);
    }
    yield lines;
  }
}

/** The rows of a CSV or TSV file, whatever its delimiter, from below its header. */
export async function* delimitedRecords(
  file: TextFile,
  textField?: string,
): AsyncGenerator<JsonRecord> {
  const { parseCsv, parseCsvText } = await import('./libraries.ts');
  const sample = file.content.bytes.toString('utf8', 0, PREFIX_BYTES);
  const { delimiter, skip, names } = (
    /\.tsv(\.gz)?$/i.test(file.name) ? ['\t', ',', ';'] : [',', '\t', ';', '|']
  )
    .map((one) =>
      shapeOf(
        parseCsvText(sample, { ...LENIENT, delimiter: one, skip_records_with_error: true }),
        one,
        textField,
      ),
    )
    .reduce((best, next) => (next.fit > best.fit ? next : best));

  let lastLine = skip;
  const toRecord = (row: string[], { lines }: { lines: number }) => {
    if (!isBlank(row.slice(names.length))) {
      throw new InputError(
        `${file.name}:${lastLine + 1}: this row has ${row.length} cells, but the table has ${names.length} columns. Quote the cell that holds a delimiter, or, if this is no table, give --format text.`,
      );
    }
    lastLine = lines;
    return isBlank(row) ? null : Object.fromEntries(names.map((name, i) => [name, row[i] ?? '']));
  };
  const options = {
    ...LENIENT,
    delimiter,
    from: skip + 1,
    max_record_size: UNCUT_BYTES,
    on_record: toRecord as never,
  };
  try {
    yield* piped<JsonRecord>(narrowRows(file, delimiter), parseCsv(options));
  } catch (error) {
    const { code } = error as Partial<CsvError>;
    if (!code?.startsWith('CSV_')) throw error;
    if (code === 'CSV_MAX_RECORD_SIZE') {
      throw new InputError(
        `${file.name}:${lastLine + 1}: this row is longer than ${mebibytes(UNCUT_BYTES)}. Close any quote that is left open, or split the row.`,
      );
    }
    throw new InputError(
      `${file.name}:${lastLine + 1}: a quote opens here or below and never closes. Close it, or double it if it is part of the text.`,
    );
  }
}
