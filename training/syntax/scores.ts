import { tagNumber, uposOf } from '../../shared/analysis/grammar.ts';
import { PUNCTUATION, type LabelledWord } from '../labelling/notation.ts';

/** What an analysis claims, each under the name of the score that it counts for. */
function claimsOf(words: LabelledWord[]): string[] {
  let end = 0;
  const spans = words.map(({ text }) => `${end}-${(end += text.length)}`);
  return words.flatMap(({ tag, relation, head }, at) => {
    if (tag === PUNCTUATION) return [];
    const span = spans[at];
    const claims = [
      `words ${span}`,
      `tags ${span} ${tag}`,
      `UPOS ${span} ${uposOf(tagNumber(tag))}`,
    ];
    if (tag === 'F') claims.push(`names ${span}`);
    if (head === undefined) return claims;
    return [
      ...claims,
      ...[relation, 'links'].map((name) => `${name} ${span} ${relation} ${spans[head]}`),
    ];
  });
}

/** F1 of `words`, `tags`, `UPOS`, `names`, `links` and each relation. A claim needs the right cuts. */
export class Scores {
  private readonly tallies = new Map<string, { claims: number; shared: number }>();

  add(expected: LabelledWord[], found: LabelledWord[]): void {
    const [ours, theirs] = [claimsOf(found), claimsOf(expected)];
    for (const claim of [...ours, ...theirs]) {
      const [name] = claim.split(' ', 1);
      const tally = this.tallies.get(name) ?? { claims: 0, shared: 0 };
      tally.claims++;
      if (ours.includes(claim) && theirs.includes(claim)) tally.shared++;
      this.tallies.set(name, tally);
    }
  }

  /** Undefined if neither side claims any. */
  f1(name: string): number | undefined {
    const tally = this.tallies.get(name);
    return tally && tally.shared / tally.claims;
  }
}
