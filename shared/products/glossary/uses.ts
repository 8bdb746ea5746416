import type { TextPart } from '../../corpus/text-index/text-part.ts';
import { MANY_DOCUMENTS, Masker, textOfShown, type Shown } from './masker.ts';
import { Passages, type Passage } from './passages.ts';
import { TermFinder } from './term-finder.ts';

/** How a term is used in some text. */
export interface Use {
  count: number;
  documents: number;
  example: string;
  /** The example's. The lower, the better. */
  cost: number;
  /** The term as the example shows it, if some of it is masked there. */
  masked?: string;
  /** Whether the term has any of a name there. */
  named?: boolean;
}

export const NO_USE: Use = { count: 0, documents: 0, example: '', cost: Number.MAX_VALUE };

/** Of two equal examples the first stays, so parts are added in their order. */
export const addUses = (a: Use, b: Use): Use => ({
  ...(b.cost < a.cost ? b : a),
  count: a.count + b.count,
  documents: a.documents + b.documents,
});

/** In tokens, on either side of the term, for text that has no punctuation. */
const REACH = 40;
/** Masking is slow, so only this many of a term's best passages in a part are tried. */
const TRIED = 8;
const MASK_COSTS = { inPassage: 10_000, inTerm: 1_000_000 };

export interface Sought {
  term: string;
  /** At least this many documents of the corpus have it. */
  documents: number;
  /** Whether another part gives its example. */
  isOnlyCounted?: boolean;
}

interface Place {
  passage: Passage;
  start: number;
  end: number;
}

/** Counts each term in a part, and picks its example there: one that needs no mask, if it can. */
export function findUses(part: TextPart, terms: readonly Sought[], keepNames: boolean): Use[] {
  const passages = new Passages(part);
  const tallies = terms.map(() => ({ count: 0, documents: 0, last: -1, best: [] as Place[] }));
  let document = 0;
  new TermFinder(terms.map(({ term }) => term)).forEach(
    part.tokens,
    part.strings,
    (term, start, end) => {
      const tally = tallies[term];
      while (part.starts[document + 1] <= start) document++;
      tally.count++;
      if (tally.last !== document) tally.documents++;
      tally.last = document;
      if (terms[term].isOnlyCounted) return;

      const { best } = tally;
      const passage = passages.at(start);
      let rank = best.length;
      while (rank > 0 && passage.cost < best[rank - 1].passage.cost) rank--;
      if (rank < TRIED) {
        best.splice(rank, 0, { passage, start, end });
        best.length = Math.min(best.length, TRIED);
      }
    },
  );

  const masker = new Masker(part, keepNames);
  return tallies.map(({ count, documents, best }, term) => {
    const isCommon = terms[term].documents >= MANY_DOCUMENTS;
    let use = NO_USE;
    for (const place of best)
      if (place.passage.cost < use.cost) use = addUses(use, exampleAt(place, masker, isCommon));
    return { ...use, count, documents };
  });
}

const isMasked = ({ masked }: Shown) => masked;

function exampleAt({ passage, start, end }: Place, masker: Masker, isCommon: boolean): Use {
  const from = Math.max(passage.start, start - REACH);
  const to = Math.max(end, Math.min(passage.end, end + REACH));
  const shown = masker.show(from, to, isCommon ? { start, end } : undefined);
  const term = shown.slice(start - from, end - from);
  const masked = term.some(isMasked) ? textOfShown(term).trim() : undefined;
  return {
    ...NO_USE,
    example: textOfShown(shown).replace(/^[\s」』）)]+|[\s，,]+$/g, ''),
    cost:
      passage.cost +
      (shown.some(isMasked) ? MASK_COSTS.inPassage : 0) +
      (masked === undefined ? 0 : MASK_COSTS.inTerm),
    masked,
    named: term.some(({ named }) => named),
  };
}
