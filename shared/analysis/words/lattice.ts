// Every way to cut a window into words. A way scores the sum of its cuts' and its words' cells.

import { CELLS, CLOSE, FORCED, GAP, OPEN, PAD, ROOM, SHORT } from './layout.ts';

const NEVER = -(1 << 29);

export class Lattice {
  readonly cells = new Int32Array(ROOM * CELLS);
  /** For each gap, the best way with a cut there less the best way without. */
  readonly margins = new Int32Array(ROOM);
  /** The best score up to a cut, with that cut's own, and from a cut on, with it too. */
  private readonly before = new Int32Array(ROOM).fill(NEVER);
  private readonly after = new Int32Array(ROOM);
  /** The best score up to a long word that starts here or earlier, and from one that ends here or later. */
  private readonly opened = new Int32Array(ROOM).fill(NEVER);
  private readonly closed = new Int32Array(ROOM);
  private readonly uncut = new Int32Array(ROOM);

  /** Fills `margins` from `PAD` to `end`, by one pass each way. */
  solve(end: number): void {
    const { cells, before, after, opened, closed, uncut, margins } = this;
    before[PAD] = cells[PAD * CELLS + GAP];
    opened[PAD] = before[PAD] + cells[PAD * CELLS + OPEN];
    for (let i = PAD + 1, at = i * CELLS; i < end; i++, at += CELLS) {
      let best = max(
        before[i - 1] + cells[at - CELLS + 1],
        before[i - 2] + cells[at - 2 * CELLS + 2],
      );
      best = max(best, before[i - 3] + cells[at - 3 * CELLS + 3]);
      best = max(best, before[i - 4] + cells[at - 4 * CELLS + 4]);
      best = max(best, opened[i - 5] + cells[at + CLOSE]) + cells[at + GAP];
      before[i] = best;
      opened[i] = max(opened[i - 1], best + cells[at + OPEN]);
    }
    for (let i = end; i <= end + SHORT; i++) after[i] = closed[i] = uncut[i] = NEVER;
    after[end] = 0;
    closed[end] = cells[end * CELLS + CLOSE];
    for (let i = end - 1, at = i * CELLS; i >= PAD; i--, at -= CELLS) {
      // The best from here on, if the word that starts here has at least 4, 3 or 2 symbols.
      const four = max(cells[at + OPEN] + closed[i + 5], cells[at + 4] + after[i + 4]);
      const three = max(four, cells[at + 3] + after[i + 3]);
      const two = max(three, cells[at + 2] + after[i + 2]);
      const best = max(two, cells[at + 1] + after[i + 1]) + cells[at + GAP];
      after[i] = best;
      closed[i] = max(closed[i + 1], best + cells[at + CLOSE]);
      uncut[i + 1] = before[i] + two;
      uncut[i + 2] = max(uncut[i + 2], before[i] + three);
      uncut[i + 3] = max(uncut[i + 3], before[i] + four);
      uncut[i + 4] = max(uncut[i + 4], opened[i] + closed[i + 5]);
    }
    margins[PAD] = margins[end] = FORCED;
    for (let i = PAD + 1; i < end; i++)
      margins[i] = before[i] + after[i] - cells[i * CELLS + GAP] - uncut[i];
  }

  /**
   * The log-odds that these symbols are a word. One of the best way is as sure as the least sure
   * of its gaps. Another short one is as unlikely as the best way through it falls short.
   */
  oddsOf(first: number, past: number): number {
    const { before, cells, after, margins } = this;
    let odds = Math.min(margins[first], margins[past]);
    for (let i = first + 1; i < past; i++) odds = Math.min(odds, -margins[i]);
    if (odds > 0 || past - first > SHORT) return odds;
    return before[first] + cells[first * CELLS + past - first] + after[past] - after[PAD];
  }

  /** A long word has no cell of its own, so its gaps take half of the bonus each. */
  favour(first: number, past: number, bonus: number): void {
    const { cells } = this;
    if (past - first <= SHORT) cells[first * CELLS + past - first] += bonus;
    else for (let i = first + 1; i < past; i++) cells[i * CELLS + GAP] -= bonus >> 1;
  }
}

/** Without a branch, which would be mispredicted half the time. */
const max = (a: number, b: number) => (a - ((a - b) & ((a - b) >> 31))) | 0;
