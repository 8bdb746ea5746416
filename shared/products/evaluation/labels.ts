import { InputError } from '../../base/errors.ts';
import { spelt } from '../../chinese/characters.ts';
import type { Store } from '../../store/store.ts';
import { idOf, parseSampling, type Sampling } from './sample.ts';
import { columnOf, readSpreadsheet } from './spreadsheet.ts';

/** From the least to the most that can be said for a candidate. */
export const LABELS = ['none', 'general', 'domain'] as const;
export type Label = (typeof LABELS)[number];

export interface Judgment {
  label: Label;
  /** For `none`: the term that the candidate should have been, if there is one. */
  intended: string;
  /** The file and row. */
  place: string;
  /** How the row was drawn, if it is from `dapei sheet`. */
  sampling?: Sampling;
}

/** One labeller's sheet. */
export interface Labelling {
  location: string;
  /** By the candidate's id. */
  judgments: Map<string, Judgment>;
  unlabelled: number;
}

const CANDIDATE = ['candidate', 'term', 'unit'];
const isHeading = (cells: string[]) =>
  columnOf(cells, 'label') >= 0 && columnOf(cells, 'id', ...CANDIDATE) >= 0;

/** Reads a sheet, whose rows and columns may have been sorted, dropped or added to. */
export async function readLabelling(
  store: Store,
  location: string,
  fold = false,
): Promise<Labelling> {
  const rows = (await readSpreadsheet(store, location)).find((table) => table.some(isHeading));
  if (!rows) {
    throw new InputError(
      `${location}: no row has the headings "candidate" and "label". Keep the first row as dapei sheet wrote it.`,
    );
  }
  const headingRow = rows.findIndex(isHeading);
  const labelling: Labelling = { location, judgments: new Map(), unlabelled: 0 };
  for (let row = headingRow + 1; row < rows.length; row++) {
    const cell = (...names: string[]) => rows[row][columnOf(rows[headingRow], ...names)] ?? '';
    const [candidate, typed, place] = [
      cell(...CANDIDATE),
      cell('label'),
      `${location}, row ${row + 1}`,
    ];
    // A spreadsheet may have turned the candidate into a date, so its id counts first.
    const id = /^[cm]-\w{14}$/.test(cell('id'))
      ? cell('id')
      : candidate && idOf(spelt(candidate, { fold }));
    if (typed === '') {
      if (id !== '') labelling.unlabelled++;
      continue;
    }
    if (id === '')
      throw new InputError(`${place}: this row has a label but no candidate. Mend or delete it.`);
    const label = parseLabel(typed, place);
    const earlier = labelling.judgments.get(id);
    if (earlier && earlier.label !== label) {
      throw new InputError(
        `${place}: ${candidate} is ${label} here, but ${earlier.label} at ${earlier.place}. Give each labeller a file of their own.`,
      );
    }
    const sampling = parseSampling(cell('sample'));
    labelling.judgments.set(id, {
      label,
      intended: spelt(cell('intended'), { fold }),
      place,
      sampling,
    });
  }
  if (labelling.judgments.size === 0)
    throw new InputError(
      `${location}: no row has a label. Write domain, general or none under "label".`,
    );
  return labelling;
}

function parseLabel(typed: string, place: string): Label {
  const plain = typed.normalize('NFKC').toLowerCase();
  const label = LABELS.find((one) => plain === one || plain === one[0]);
  if (label) return label;
  throw new InputError(
    `${place}: "${typed}" is not a label. Write domain, general or none (or d, g, n).`,
  );
}
