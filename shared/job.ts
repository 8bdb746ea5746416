import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod/mini';
import { encodingNamed, FORMATS } from './corpus/formats/names.ts';
import { InputError } from './errors.ts';
import { PRESET_NAMES } from './grid/presets.ts';
import { experimentsOf } from './grid/settings.ts';
import { flagOf } from './job-command.ts';
import { MERGE_MEASURE_NAMES, type MergeMeasureName } from './measures/information.ts';
import { MEASURE_NAMES } from './measures/pair-measures.ts';
import { oneOf, text, whole, yesOrNo } from './option-rules.ts';
import { PRODUCTS } from './products.ts';

// Each rule's message finishes the sentence "--option must be ...".

const locationOf = (what: string) =>
  z.pipe(
    text(what),
    z.transform((path) => path.replace(/(?<=[^/])\/+$/, '')),
  );
const location = locationOf('a path');

const number = (what: string, holds: (value: number) => boolean) =>
  z.number(what).check(z.refine(holds, what));

function someOf<const Name extends string>(names: readonly Name[]) {
  const what = `one or more of ${names.join(', ')}, each at most once`;
  const distinct = (list: Name[]) => list.length > 0 && new Set(list).size === list.length;
  return z.array(z.enum(names, what), what).check(z.refine(distinct, what));
}

const AN_ENCODING = 'an encoding, such as big5 or gb18030';
const A_CONDITION = 'FIELD=VALUE';

const mergeMeasures = z.pipe(
  // The flag makes a list of whatever it is given.
  z.transform((names: 'both' | (MergeMeasureName | 'both')[]) =>
    isDeepStrictEqual([names].flat(), ['both']) ? [...MERGE_MEASURE_NAMES] : names,
  ),
  someOf(MERGE_MEASURE_NAMES),
);

const jobSchema = z.strictObject({
  inputs: z.array(location, 'a list of paths').check(z.minLength(1, 'at least one file or folder')),
  out: locationOf('the folder for the results'),
  only: z._default(someOf(PRODUCTS), [...PRODUCTS]),

  segmented: z.optional(yesOrNo),
  format: z.optional(oneOf(FORMATS)),
  encoding: z.optional(
    text(AN_ENCODING).check(z.refine((label) => encodingNamed(label) !== undefined, AN_ENCODING)),
  ),
  where: z.optional(
    z.array(
      z.string(A_CONDITION).check(z.regex(/^[^=]+=/, A_CONDITION)),
      `a list of ${A_CONDITION}`,
    ),
  ),
  fold: z._default(yesOrNo, false),
  dedupe: z._default(yesOrNo, false),
  textField: z.optional(text('the name of a field')),
  document: z.optional(oneOf(['file', 'line'])),
  userDictionary: z.optional(location),
  hmm: z._default(yesOrNo, false),
  lexicon: z.optional(location),
  stopWords: z.optional(location),
  vectors: z.optional(location),
  reference: z.optional(location),

  minCount: z._default(whole(1), 4),
  seed: z._default(whole(0, 0xffff_ffff), 0),
  workers: z.optional(whole(1, 10_000)),
  shardSize: z.optional(whole(1, 256 << 20)),

  /** Has no effect. Some jobs that 0.2.0 recorded hold it. */
  command: z.optional(text('a command line')),

  gridPreset: z._default(oneOf([...PRESET_NAMES, 'all']), '1-2'),
  gridMeasures: z.optional(someOf(MEASURE_NAMES)),
  gridStep: z.optional(number('a number from 0.001 to 2', (step) => step >= 0.001 && step <= 2)),
  gridTop: z.optional(whole(1, 1000)),
  gridLowRank: z.optional(whole(1, MEASURE_NAMES.length)),
  gridSample: z.optional(number('a fraction above 0, up to 1', (share) => share > 0 && share <= 1)),
  gridLabels: z._default(oneOf(['detector', 'lexicon']), 'detector'),
  gridPairs: z._default(oneOf(['paper', 'all']), 'paper'),

  glossaryNames: z._default(yesOrNo, false),

  iterateMeasures: z._default(mergeMeasures, ['ami']),
  iterateRounds: z._default(whole(1, 30), 10),
  iterateControls: z._default(yesOrNo, false),
  iterateThreshold: z.optional(number('a number, 0 or more', (threshold) => threshold >= 0)),
});

/** A job as it is written: flags, a config file, a library call or a state machine's input. */
export type JobInput = z.input<typeof jobSchema>;
export type Job = z.output<typeof jobSchema>;

/** A lexicon serves only to label the grid, so to give one is to ask for its labels. */
function gridLabelsOf({ lexicon, gridLabels }: Job, written: JobInput): Job['gridLabels'] {
  if (lexicon === undefined) return gridLabels;
  if (written.gridLabels !== 'detector') return 'lexicon';
  throw new InputError(
    '--lexicon labels the grid, and so does --grid-labels detector. Leave out one of them.',
  );
}

/** Checks a job and fills in its defaults. */
export function parseJob(document: unknown): Job {
  const result = z.safeParse(jobSchema, document, { reportInput: true });
  if (result.success) {
    experimentsOf(result.data); // Refuses a grid that is too large before any work is done.
    return { ...result.data, gridLabels: gridLabelsOf(result.data, document as JobInput) };
  }
  const [issue] = result.error.issues;
  if (issue.code === 'unrecognized_keys') {
    const known = Object.keys(jobSchema.shape).join(', ');
    throw new InputError(
      `The job has an unknown option "${issue.keys[0]}". Its options are: ${known}.`,
    );
  }
  if (issue.path.length === 0)
    throw new InputError('A job must be a JSON object with "inputs" and "out".');
  const given = issue.input === undefined ? 'missing' : JSON.stringify(issue.input);
  throw new InputError(
    `${flagOf(String(issue.path[0]))} must be ${issue.message}, but is ${given}.`,
  );
}
