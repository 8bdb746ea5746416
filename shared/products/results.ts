import type { TextPart } from '../corpus/text-index/text-part.ts';
import type { MergeMeasureName } from '../counts/measures/information.ts';
import type { PairTable } from '../counts/pair-table.ts';
import type { Table } from '../store/table.ts';

/** What a product tells the user: what it found, and what it could not do. */
export interface Remarks {
  findings?: string[];
  notes?: string[];
}

/** As much of `run.json` as the products read. */
interface Recorded {
  files: string[];
  job: {
    iterateMeasures: MergeMeasureName[];
    iterateRounds: number;
    glossaryNames: boolean;
    fold: boolean;
  };
}

/** What a product may read of a finished run. Queries share what they get, so none may change it. */
export interface Results {
  location: string;
  record: Recorded;
  table<T extends Table<T>>(path: string): Promise<T>;
  json<T>(path: string): Promise<T>;
  read(path: string): Promise<Uint8Array>;
  pairTable(): Promise<PairTable>;
  stopWords(): Promise<string[]>;
  textParts(): AsyncGenerator<TextPart>;
  /** Makes something of the results only once. */
  kept<T>(name: string, make: () => Promise<T>): Promise<T>;
}
