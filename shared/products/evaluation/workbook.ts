// Load this with a dynamic import: it is a bundle of its own, which CSV never needs.

import readExcelFile from 'read-excel-file/universal';
import writeExcelFile from 'write-excel-file/universal';

/** The cells of each worksheet of an .xlsx file. Row i is the one that Excel numbers i + 1. */
export async function readWorkbook(bytes: Uint8Array): Promise<string[][][]> {
  const sheets = await readExcelFile(new Uint8Array(bytes).buffer);
  return sheets.map(({ data }) => data.map((cells) => cells.map((cell) => String(cell ?? ''))));
}

/** An .xlsx file in which every cell is text, and stays text when it is edited. */
export async function workbookOf(rows: string[][], widths: number[]): Promise<Uint8Array> {
  const file = await writeExcelFile(
    rows.map((cells) => cells.map((value) => ({ value, type: String, format: '@' }))),
    { stickyRowsCount: 1, columns: widths.map((width) => ({ width })) },
  ).toBlob();
  return new Uint8Array(await file.arrayBuffer());
}
