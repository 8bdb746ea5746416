// The numbers that the hot loops share. The bundler inlines them only from a file with no imports.

/** A score of this much is one unit of natural log-odds. */
export const SCALE = 256;
/** A string is nearly a word within these log-odds of being one, and no use of it counts for more. */
export const NEAR = 4 * SCALE;

/** The most symbols that are read at once. */
export const WINDOW = 2048;
/** The edges that stand on each side of them, so that no feature needs a bounds check. */
export const PAD = 6;
export const ROOM = WINDOW + 2 * PAD;

/**
 * Each symbol has this many cells. `GAP` scores a cut before it, and 1 to `SHORT` the word of that
 * length that starts with it. A longer word scores the `OPEN` of its first symbol and the `CLOSE`
 * of the symbol after its last.
 */
export const CELLS = 8;
export const GAP = 0;
export const SHORT = 4;
export const OPEN = 5;
export const CLOSE = 6;

/** Outweighs any features, and a window full of it does not overflow. */
export const FORCED = 1 << 17;
/** The score of a gap that a rule decides. The cutter gives none that is further from 0. */
export const CERTAIN = 64 * SCALE;
