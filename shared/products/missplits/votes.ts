import { bytesOf, withRoom } from '../../base/arrays/columns.ts';
import { Interner } from '../../base/text/interner.ts';
import type { Strings } from '../../base/text/strings.ts';

/** Each string is a voter's number in four bytes, and then the text that it votes for, in UTF-16. */
export interface Votes extends Strings {
  weights: Float64Array;
}

export const LONGEST_VOTE = 64;
const VOTER = 4;

/** Adds up the weights with which numbered voters vote for texts. */
export class BallotBox {
  private readonly ballots = new Interner();
  private weights = new Float64Array(0);
  private readonly ballot = Buffer.alloc(VOTER + 2 * LONGEST_VOTE);
  /** The text of the next vote is written here. */
  readonly units = new Uint16Array(this.ballot.buffer, VOTER);

  get votes(): Votes {
    return { ...this.ballots.strings, weights: this.weights.subarray(0, this.ballots.size) };
  }

  vote(voter: number, length: number, weight: number): void {
    this.ballot.writeInt32LE(voter);
    this.add(this.ballot, 0, VOTER + 2 * length, weight);
  }

  addAll({ text, offsets, weights }: Votes, counts?: (voter: number) => boolean): void {
    const bytes = bytesOf(text);
    weights.forEach((weight, vote) => {
      if (counts?.(bytes.readInt32LE(offsets[vote])) !== false)
        this.add(text, offsets[vote], offsets[vote + 1], weight);
    });
  }

  forEach(visit: (voter: number, text: string, weight: number) => void): void {
    const { text, offsets, weights } = this.votes;
    const bytes = bytesOf(text);
    weights.forEach((weight, vote) => {
      const at = offsets[vote];
      visit(
        bytes.readInt32LE(at),
        bytes.toString('utf16le', at + VOTER, offsets[vote + 1]),
        weight,
      );
    });
  }

  private add(bytes: Uint8Array, start: number, end: number, weight: number): void {
    this.ballots.reserve(1, end - start);
    const vote = this.ballots.intern(bytes, start, end);
    this.weights = withRoom(this.weights, vote + 1);
    this.weights[vote] += weight;
  }
}
