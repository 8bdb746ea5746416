import { readPackaged } from '../base/packaged.ts';
import { decodeTable, type Table } from './table.ts';

/** Reads a table that the build put in `data/`. */
export function readPackagedTable<T extends Table<T>>(name: string): T {
  const table = decodeTable<T>(readPackaged(name));
  if (!table) throw new Error(`data/${name} is damaged. Install dapei again.`);
  return table;
}
