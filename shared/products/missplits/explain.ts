import { stringReader } from '../../base/text/strings.ts';
import type { PairTable } from '../../counts/pair-table.ts';
import { isCommonSurname, isListed, Trait, type Lexicon } from './lexicon.ts';
import { recut } from './recut.ts';
import { byText } from './repairs.ts';
import { piecesOf, Place, PLACES, type Runs } from './suspect-runs.ts';

export interface Explanation {
  reason: string;
  /** The pair as it should have been cut, with the rest of any word that reaches beyond it. */
  repair: string;
}

const MOSTLY = 0.8;
/** From this level on, the dictionaries have a character in hundreds of names. */
const TYPICAL = 7;

const moved = (words: string[]): Explanation => ({
  reason: `the cut belongs elsewhere: ${words.join(' and ')} are common words`,
  repair: words.join(' '),
});

/** Says of a mis-split row what is wrong, from the run that explains most of its occurrences. */
export class Explainer {
  private readonly bestVotes: Int32Array;
  private readonly wordOf: (word: number) => string;
  private readonly recuts = new Map<number, string[]>();

  constructor(
    private readonly table: PairTable,
    private readonly runs: Runs,
    /** Reads the layer's words, which runs are made of. */
    private readonly textOf: (word: number) => string,
    private readonly lexicon: Lexicon,
  ) {
    this.wordOf = stringReader(table.vocabulary);
    this.bestVotes = new Int32Array(table.size).fill(-1);
    for (let vote = 0; vote < runs.voters.length; vote++) {
      const row = Math.floor(runs.voters[vote] / PLACES);
      if (this.bestVotes[row] < 0 || this.beats(vote, this.bestVotes[row]))
        this.bestVotes[row] = vote;
    }
  }

  private beats(vote: number, other: number): boolean {
    const { weights, voters, votedRuns } = this.runs;
    const textOf = (i: number) => this.piecesOf(votedRuns[i]).join(' ');
    const lead = weights[vote] - weights[other] || voters[vote] - voters[other];
    return (lead || byText(textOf(other), textOf(vote))) > 0;
  }

  private piecesOf(run: number): string[] {
    return piecesOf(this.runs, run).map(this.textOf);
  }

  private wordsOf(run: number): string[] {
    const words = this.recuts.get(run) ?? recut(this.piecesOf(run), this.lexicon);
    this.recuts.set(run, words);
    return words;
  }

  explain(row: number): Explanation {
    const left = this.wordOf(this.table.pairs.left[row]);
    const right = this.wordOf(this.table.pairs.right[row]);
    const vote = this.bestVotes[row];
    const place: Place = vote < 0 ? Place.Inside : this.runs.voters[vote] % PLACES;
    if (place !== Place.Inside)
      return this.explainOuter(left, right, place, this.runs.votedRuns[vote]);
    const words =
      vote < 0 ? recut([left, right], this.lexicon) : this.wordsOf(this.runs.votedRuns[vote]);
    const mended = words.join(' ');
    if (words.length > 1) return moved(words);
    return { reason: this.dependence(row, left, right) ?? this.likeness(mended), repair: mended };
  }

  /** The run starts with the pair's right word, or ends with its left one. */
  private explainOuter(left: string, right: string, place: Place, run: number): Explanation {
    const words = this.wordsOf(run);
    const mended = words.join(' ');
    const isBefore = place === Place.Before;
    const entryOf = (text: string) => this.lexicon.entry(this.lexicon.hashOf(text));
    const isStraddled = entryOf(left.slice(-1) + right[0]) !== 0;
    if (isStraddled && words.length === 1 && !isListed(entryOf(mended))) {
      // The other word may belong to the muddle too: 三|審定|讞 is 三審 定讞.
      const pieces = this.piecesOf(run);
      const wider = recut(isBefore ? [left, ...pieces] : [...pieces, right], this.lexicon);
      if (wider.length > 1) return moved(wider);
    }
    return isBefore
      ? { reason: `${right} is here the start of ${mended}`, repair: `${left} ${mended}` }
      : { reason: `${left} is here the end of ${mended}`, repair: `${mended} ${right}` };
  }

  private dependence(row: number, left: string, right: string): string | undefined {
    const { pairs, vocabulary } = this.table;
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

  private likeness(word: string): string {
    const { lexicon } = this;
    const codes = lexicon.codesOf(word);
    const entry = lexicon.entryOf(codes, 0, codes.length);
    if (isListed(entry)) return `a dictionary lists ${word}`;
    if (codes.every((code) => lexicon.trait(code, Trait.Transliterated) >= TYPICAL))
      return `${word} is spelled like a foreign name`;
    if (codes.length <= 3 && isCommonSurname(lexicon, codes[0]))
      return `${word} starts with a surname, like a person's name`;
    return `the pieces of ${word} look more like parts of a word than like words`;
  }
}
