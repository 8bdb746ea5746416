import { InputError } from '../../base/errors.ts';
import { csvOf } from '../../base/text/csv.ts';
import { jsonColumn, parseJsonColumn } from '../../store/table.ts';
import type { Results } from '../results.ts';

export const GLOSSARY_FILES = {
  csv: 'glossary.csv',
  tbx: 'glossary.tbx',
  index: 'index/glossary.bin',
  terms: 'terms.txt',
};

export interface GlossaryEntry {
  term: string;
  score: number;
  count: number;
  documents: number;
  example: string;
  /** The paper's two labels: a term of the domain, or a collocation of the general language. */
  kind: 'domain' | 'general';
  /** How many times commoner than in general text, as a base-2 logarithm. */
  keyness: number;
  /** The term as it was segmented. */
  words: string[];
  /** The first round of merging that made it a unit, if any did. */
  round?: number;
}

const PLAIN = ['term', 'score', 'count', 'documents', 'example', 'kind', 'keyness'] as const;

export const glossaryCsv = (entries: GlossaryEntry[]) =>
  csvOf(
    [...PLAIN, 'words', 'segmented', 'round'],
    entries.map((entry) => [
      ...PLAIN.map((name) => entry[name]),
      entry.words.length,
      entry.words.join(' '),
      entry.round,
    ]),
  );

/** The entries in the form that `work.json` reads. */
export const glossaryTable = (entries: GlossaryEntry[]) => ({ json: jsonColumn(entries) });

/** A finished run's glossary, the best entry first. */
export async function readGlossary(run: Results): Promise<GlossaryEntry[]> {
  if (!run.record.files.includes(GLOSSARY_FILES.index)) {
    throw new InputError(
      `${run.location} has no glossary. Repeat the run with glossary among --only.`,
    );
  }
  const { json } = await run.table<ReturnType<typeof glossaryTable>>(GLOSSARY_FILES.index);
  return parseJsonColumn(json) as GlossaryEntry[];
}
