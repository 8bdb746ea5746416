import { gather, identity } from '../../base/arrays/columns.ts';
import { sortAscending } from '../../base/arrays/radix-sort.ts';
import { InputError } from '../../base/errors.ts';
import { Interner } from '../../base/text/interner.ts';
import { sortByText } from '../../base/text/sort-strings.ts';
import { gatherStrings, stringCount, type Strings } from '../../base/text/strings.ts';
import type { MergeMeasureName } from '../../counts/measures/information.ts';
import type { Results } from '../results.ts';
import { mergeUnits, type MergeRules } from './merge-units.ts';
import { iterationPaths } from './paths.ts';

/** A round's rules with the texts of their units, so that they hold for any corpus. */
export interface RoundModel extends MergeRules, Strings {}

/** Units and rules are put in text order, since a layer's numbers depend on its shards. */
export function modelOf(rules: MergeRules, vocabulary: Strings): RoundModel {
  const units = sortByText(Uint32Array.from(new Set([...rules.left, ...rules.right])), vocabulary);
  const places = new Uint32Array(stringCount(vocabulary));
  units.forEach((unit, place) => (places[unit] = place));
  const [left, right] = [gather(places, rules.left), gather(places, rules.right)];
  const order = sortAscending(sortAscending(identity(left.length), right), left);
  return {
    ...gatherStrings(vocabulary, units),
    left: gather(left, order),
    right: gather(right, order),
    score: gather(rules.score, order),
  };
}

export interface ModelChoice {
  /** By default the run's first. */
  measure?: MergeMeasureName;
  /** The last round to take. By default all. */
  round?: number;
}

export interface MergeModel {
  measure: MergeMeasureName;
  rounds: RoundModel[];
}

export async function loadModel(run: Results, choice: ModelChoice = {}): Promise<MergeModel> {
  const { job, files } = run.record;
  const { measure = job.iterateMeasures[0], round } = choice;
  const { merges } = iterationPaths(measure);
  const paths: string[] = [];
  while (files.includes(merges(paths.length + 1))) paths.push(merges(paths.length + 1));
  if (paths.length === 0) {
    throw new InputError(
      `${run.location} holds no merges by ${measure}. They come from a run with --only iterate --iterate-measures ${measure} in which some pair merges.`,
    );
  }
  if (round !== undefined && round > paths.length) {
    throw new InputError(
      `${run.location} has no round ${round} by ${measure}. Give a round from 1 to ${paths.length}.`,
    );
  }
  const rounds = paths.slice(0, round).map((path) => run.table<RoundModel>(path));
  return { measure, rounds: await Promise.all(rounds) };
}

/** Merges a stream of types as the model's run merged its own. It rewrites the tokens. */
export function applyModel({ rounds }: MergeModel, tokens: Uint32Array, strings: Strings) {
  for (const [index, rules] of rounds.entries()) {
    const interner = new Interner();
    const numbersOf = ({ text, offsets }: Strings) => {
      interner.reserve(offsets.length, text.length);
      return offsets.subarray(1).map((end, id) => interner.intern(text, offsets[id], end));
    };
    // The rules' units come first, and so keep their numbers.
    numbersOf(rules);
    const words = numbersOf(strings);
    ({ tokens, strings } = mergeUnits({ tokens, words }, strings, rules, index + 1));
  }
  return { tokens, strings };
}
