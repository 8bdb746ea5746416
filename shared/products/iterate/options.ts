import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod/mini';
import { inGroup, option, switchOption } from '../../base/job-option.ts';
import { number, someOf, whole } from '../../base/option-rules.ts';
import { MERGE_MEASURE_NAMES, type MergeMeasureName } from '../../counts/measures/information.ts';

const measures = z.pipe(
  // The flag makes a list of whatever it is given.
  z.transform((names: 'both' | (MergeMeasureName | 'both')[]) =>
    isDeepStrictEqual([names].flat(), ['both']) ? [...MERGE_MEASURE_NAMES] : names,
  ),
  someOf(MERGE_MEASURE_NAMES),
);
const score = number('a number, 0 or more', (threshold) => threshold >= 0);

export const ITERATE_OPTIONS = inGroup('Iterated merging:', {
  iterateMeasures: option(
    z._default(measures, ['ami']),
    'names',
    'ami, mi or both (default: ami)',
    'list',
  ),
  iterateRounds: option(
    z._default(whole(1, 30), 10),
    'n',
    'how many rounds (default: 10)',
    'number',
  ),
  iterateControls: switchOption("also make each round's non-iterated control"),
  iterateThreshold: option(
    z.optional(score),
    'x',
    'merge at this score, not at the elbow',
    'number',
  ),
});
