import { bytesOf } from '../../base/arrays/columns.ts';
import { InputError } from '../../base/errors.ts';
import type { Results } from '../results.ts';

export interface UnitRow {
  unit: string;
  count: number;
  score: number;
  round: number;
}

/** A run's `units-ROUND.csv`, read back. */
export async function readUnits(run: Results, path: string): Promise<UnitRow[]> {
  const { parseCsvText } = await import('../../input/formats/libraries.ts');
  const bytes = bytesOf(await run.read(path));
  const refusal = new InputError(
    `${run.location}/${path} was changed. Repeat the run to make it again.`,
  );
  if (!bytes.toString('utf8', 0, 32).startsWith('\ufeffunit,count,score,round\n')) throw refusal;
  try {
    return parseCsvText(bytes, { from_line: 2 }).map(([unit, ...figures]) => {
      const [count, score, round] = figures.map(Number);
      return { unit: withoutGuard(unit), count, score, round };
    });
  } catch {
    throw refusal;
  }
}

/** Takes off the apostrophe that keeps a spreadsheet from running a cell. */
export const withoutGuard = (cell: string): string => cell.replace(/^'(?='*[=+\-@\t\r])/, '');
