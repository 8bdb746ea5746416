import type { PairTable } from './counts/pair-table.ts';
import type { RunFolder } from './run-folder.ts';
import type { TextPart } from './text-index/text-part.ts';

/** What a product may read of a finished run. Queries share what they get, so none may change it. */
export interface Results extends Pick<
  RunFolder,
  'location' | 'record' | 'table' | 'json' | 'read'
> {
  pairTable(): Promise<PairTable>;
  stopWords(): Promise<string[]>;
  textParts(): AsyncGenerator<TextPart>;
  /** Makes something of the results only once. */
  kept<T>(name: string, make: () => Promise<T>): Promise<T>;
}
