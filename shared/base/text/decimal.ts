// Numbers written straight to bytes: `toPrecision` would cost more than counting the corpus.

/** The most bytes that writing one number touches. */
export const NUMBER_BYTES = 48;

const ZERO = 0x30;
/** The four digits of each number below 10,000, as one little-endian word. Filled on first use. */
const DIGITS = new Int32Array(10_000);

function fillDigits(): void {
  const pairs = Array.from(
    { length: 100 },
    (_, i) => 0x3030 + Math.floor(i / 10) + ((i % 10) << 8),
  );
  for (let i = 0; i < DIGITS.length; i++) DIGITS[i] = pairs[(i / 100) | 0] | (pairs[i % 100] << 16);
}

function writeAscii(view: DataView, at: number, text: string): number {
  for (let i = 0; i < text.length; i++) view.setUint8(at++, text.charCodeAt(i));
  return at;
}

/**
 * Writes numbers at `at`, each followed by a comma, and returns where they end. A whole number up
 * to 2^53 is exact. Any other has eight decimals, or eight significant digits if that is more (down
 * to 1e-20), with no exponent and no trailing zeros. What is larger, or not finite, is as `String` has it.
 */
export function writeNumbers(view: DataView, at: number, values: Float64Array): number {
  const digits = DIGITS;
  if (digits[0] === 0) fillDigits();
  for (let i = 0; i < values.length; i++) {
    const size = Math.abs(values[i]);
    if (!(size <= Number.MAX_SAFE_INTEGER)) {
      at = writeAscii(view, at, `${values[i]},`);
      continue;
    }
    view.setUint8(at, 0x2d);
    at += Number(values[i] < 0);
    let scale = 1e8;
    let zeros = 0;
    for (; size * scale < 9_999_999.95 && zeros < 20; zeros++) scale *= 10;
    let whole = Math.floor(size);
    let fraction = ((size - whole) * scale + 0.5) | 0;
    const carry = Number(fraction === 100_000_000);
    whole += carry;
    fraction &= carry - 1;

    // The whole part goes four digits at a time, the first group without its leading zeros.
    let unit = 1;
    while (whole >= 10_000 * unit) unit *= 10_000;
    for (let lead = 1 << 24; ; lead = 1, unit /= 10_000) {
      const group = unit === 1 ? whole | 0 : (whole / unit) | 0;
      const shown = (digits[group] & 0x0f0f0f0f) | lead;
      const skipped = (31 - Math.clz32(shown ^ (shown - 1))) & 24;
      view.setInt32(at, digits[group] >> skipped, true);
      at += 4 - (skipped >> 3);
      if (unit === 1) break;
      whole -= group * unit;
    }

    if (fraction !== 0) {
      view.setUint8(at++, 0x2e);
      for (; zeros > 0; zeros--) view.setUint8(at++, ZERO);
      const high = (fraction / 10_000) | 0;
      const first = digits[high];
      const last = digits[fraction - high * 10_000];
      view.setInt32(at, first, true);
      view.setInt32(at + 4, last, true);
      const lastZeros = Math.clz32(last & 0x0f0f0f0f) >> 3;
      at += 8 - lastZeros - (Math.clz32(first & 0x0f0f0f0f) >> 3) * (lastZeros >> 2);
    }
    view.setUint8(at++, 0x2c);
  }
  return at;
}
