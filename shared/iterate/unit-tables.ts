import { bytesOf } from '../arrays/columns.ts';
import { InputError } from '../errors.ts';
import type { Results } from '../results.ts';
import { csvOf } from '../text/csv.ts';

export interface UnitRow {
  unit: string;
  count: number;
  score: number;
  round: number;
}

/** A run's `units-ROUND.csv`, read back. A unit holds no line break, so a line is a row. */
export class UnitTable {
  private constructor(private readonly bytes: Buffer) {}

  static async open(run: Results, path: string): Promise<UnitTable> {
    const bytes = bytesOf(await run.read(path));
    if (bytes.toString('utf8', 0, 32).startsWith('\ufeffunit,count,score,round\n'))
      return new UnitTable(bytes);
    throw new InputError(`${run.location}/${path} was changed. Repeat the run to make it again.`);
  }

  *rows(): Generator<UnitRow> {
    const { bytes } = this;
    for (let at = 0; (at = bytes.indexOf(0x0a, at) + 1) > 0 && at < bytes.length;)
      yield this.rowAt(at);
  }

  find(unit: string): UnitRow | undefined {
    const cell = Buffer.concat([...csvOf([], [[unit]])])
      .toString()
      .slice(1, -1);
    const at = this.bytes.indexOf(`${cell},`);
    return at < 0 ? undefined : this.rowAt(at + 1);
  }

  private rowAt(start: number): UnitRow {
    const cells = this.bytes.toString('utf8', start, this.bytes.indexOf(0x0a, start)).split(',');
    const [count, score, round] = cells.splice(-3).map(Number);
    const cell = cells.join(',');
    const unit = cell.startsWith('"') ? cell.slice(1, -1).replaceAll('""', '"') : cell;
    return { unit: withoutGuard(unit), count, score, round };
  }
}

/** Takes off the apostrophe that keeps a spreadsheet from running a cell. */
export const withoutGuard = (cell: string): string => cell.replace(/^'(?='*[=+\-@\t\r])/, '');
