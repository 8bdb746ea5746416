import * as z from 'zod/mini';
import { InputError } from '../../base/errors.ts';
import { fileOption, inGroup, option, type Checked, type Written } from '../../base/job-option.ts';
import { number, oneOf, someOf, whole } from '../../base/option-rules.ts';
import { MEASURE_NAMES } from '../../counts/measures/pair-measures.ts';
import { PRESET_NAMES } from './presets.ts';

const step = number('a number from 0.001 to 2', (size) => size >= 0.001 && size <= 2);
const fraction = number('a fraction above 0, up to 1', (share) => share > 0 && share <= 1);

export const GRID_OPTIONS = {
  seed: option(
    z._default(whole(0, 0xffff_ffff), 0),
    'n',
    'for splits and samples (default: 0)',
    'number',
  ),
  ...inGroup('Combining measures:', {
    gridPreset: option(
      z._default(oneOf([...PRESET_NAMES, 'all']), '1-2'),
      'name',
      "a row of the paper's Table 2, 1-1 to 2-4, or all (default: 1-2)",
    ),
    gridMeasures: option(
      z.optional(someOf(MEASURE_NAMES)),
      'names',
      'the measures to combine, such as mi,t',
      'list',
    ),
    gridStep: option(z.optional(step), 'x', 'the step of each weight, from -1 to 1', 'number'),
    gridTop: option(
      z.optional(whole(1, 1000)),
      'n',
      'how many top pairs a vector is scored on',
      'number',
    ),
    gridLowRank: option(
      z.optional(whole(1, MEASURE_NAMES.length)),
      'm',
      'how many measures must rank a correct pair below 100',
      'number',
    ),
    gridSample: option(
      z.optional(fraction),
      'fraction',
      'search a seeded sample; the paper took 0.0001',
      'number',
    ),
    gridLabels: option(
      z._default(oneOf(['detector', 'lexicon']), 'detector'),
      'detector|lexicon',
      'what calls a pair mis-split (default: detector)',
    ),
    gridPairs: option(
      z._default(oneOf(['paper', 'all']), 'paper'),
      'paper|all',
      'paper: Han pairs with a one-character word (default)',
    ),
    lexicon: fileOption('label by these words, not CC-CEDICT; implies --grid-labels lexicon'),
  }),
};

export type GridOptions = Checked<typeof GRID_OPTIONS>;

/** A lexicon serves only to label the grid, so to give one is to ask for its labels. */
export function gridLabelsOf(
  { lexicon, gridLabels }: GridOptions,
  written: Written<typeof GRID_OPTIONS>,
) {
  if (lexicon === undefined) return gridLabels;
  if (written.gridLabels !== 'detector') return 'lexicon';
  throw new InputError(
    '--lexicon labels the grid, and so does --grid-labels detector. Leave out one of them.',
  );
}
