import { byCodePoint } from '../../base/text/sort-strings.ts';
import { stringReader, stringsOf } from '../../base/text/strings.ts';
import type { PairTable } from '../../counts/pair-table.ts';
import type { Parts } from './contexts.ts';
import { packagedTraits } from './model.ts';
import { PAIR_END, PAIR_START } from './second-opinion.ts';
import { countsAsMissplit, type Figures, type VerdictColumns } from './verdicts.ts';
import { BallotBox } from './votes.ts';
import { Trait } from './word-traits.ts';

const MOSTLY = 0.8;

/** The votes of the mis-split rows, and of the glued words. */
export async function votesThatCount({ probabilities }: Figures, parts: Parts): Promise<BallotBox> {
  const box = new BallotBox();
  for await (const part of parts)
    box.addAll(part, (voter) => voter < 0 || countsAsMissplit(probabilities[voter]));
  return box;
}

/** A repair's words, and the one of them that has the pair's middle cut inside it, if any has. */
export function readRepair(vote: string, left: string) {
  const [before, pair, after] = vote.split(new RegExp(`[${PAIR_START}${PAIR_END}]`));
  const words = (before + pair + after).split(' ');
  let middle = before.length + left.length;
  const last = words.find(({ length }) => (middle -= length) <= 0);
  return { words, across: middle < 0 ? last : undefined, before, after };
}

/** Each voter's weightiest vote. */
export function winnersIn(box: BallotBox): Map<number, { text: string; weight: number }> {
  const best = new Map<number, { text: string; weight: number }>();
  box.forEach((voter, text, weight) => {
    const other = best.get(voter);
    if (!other || (weight - other.weight || byCodePoint(other.text, text)) > 0)
      best.set(voter, { text, weight });
  });
  return best;
}

/** Adds a reason and a repair for each mis-split row, from its weightiest vote. */
export function explain(table: PairTable, figures: Figures, box: BallotBox): VerdictColumns {
  const best = winnersIn(box);
  const [textOf, traitsOf] = [stringReader(table.vocabulary), packagedTraits()];
  const isEstablished = (word: string) => (traitsOf(word) & Trait.Established) !== 0;
  function explainRow(row: number): [reason: string, repair: string] {
    const [left, right] = [textOf(table.pairs.left[row]), textOf(table.pairs.right[row])];
    const vote = best.get(row)?.text ?? PAIR_START + left + right + PAIR_END;
    const { words, across, before, after } = readRepair(vote, left);
    const [first, last] = [words[0], words[words.length - 1]];
    const repair = words.join(' ');
    if (across === undefined && before)
      return [`${first.slice(before.length)} is here the end of ${first}`, repair];
    if (across === undefined)
      return [`${last.slice(0, -after.length)} is here the start of ${last}`, repair];
    if (words.length > 1) {
      const because = words.every(isEstablished) ? `: ${words.join(' and ')} are common words` : '';
      return [`the cut belongs elsewhere${because}`, repair];
    }
    const likeness = isEstablished(across)
      ? `a dictionary lists ${across}`
      : `the pieces of ${across} look more like parts of a word than like words`;
    return [dependence(table, row, left, right) ?? likeness, repair];
  }

  const places = new Uint32Array(table.size);
  const texts: string[] = [];
  figures.probabilities.forEach((probability, row) => {
    if (!countsAsMissplit(probability)) return;
    places[row] = texts.length / 2;
    texts.push(...explainRow(row));
  });
  return { ...figures, places, ...stringsOf(texts) };
}

function dependence({ pairs, vocabulary }: PairTable, row: number, left: string, right: string) {
  const count = pairs.count[row];
  const ofLeft = count / vocabulary.counts[pairs.left[row]];
  const ofRight = count / vocabulary.counts[pairs.right[row]];
  const share = Math.max(ofLeft, ofRight);
  if (count === 1 || share < MOSTLY) return undefined;
  const [word, relation] =
    ofRight >= ofLeft ? [right, `follows ${left}`] : [left, `comes before ${right}`];
  return share === 1
    ? `${word} only ever ${relation}`
    : `${word} ${relation} in ${Math.floor(100 * share)}% of its uses`;
}
