/** A network with one hidden layer. It is a row of `HIDDEN` output weights, then a row a feature. */
export type Weights = Float32Array;
export const HIDDEN = 24;

/** A sparse input. Each call fills the next features, so the order of calls is the model's layout. */
export class Features {
  readonly rows = new Uint16Array(256);
  readonly values = new Float32Array(256);
  size = 0;
  /** The row of weights that the next feature takes. */
  next = 1;

  restart(row = 1): this {
    this.size = 0;
    this.next = row;
    return this;
  }

  put(value: number): void {
    this.rows[this.size] = this.next++;
    this.values[this.size] = value;
    if (value !== 0) this.size++;
  }

  /** Sets one of `choices` features. They are numbered from 1, and 0 sets none. */
  choose(choice: number, choices: number): void {
    this.rows[this.size] = this.next + choice - 1;
    this.values[this.size] = 1;
    if (choice !== 0) this.size++;
    this.next += choices;
  }
}

export type Input = Pick<Features, 'rows' | 'values' | 'size'>;

/** Adds the features' share of the hidden layer to `sums[at..]`, eight units at a time in registers. */
export function addHidden(weights: Weights, input: Input, sums: Float32Array, at: number): void {
  const { rows, values, size } = input;
  for (let unit = 0; unit < HIDDEN; unit += 8, at += 8) {
    // prettier-ignore
    let a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0;
    for (let i = 0; i < size; i++) {
      const value = values[i];
      const from = rows[i] * HIDDEN + unit;
      a += value * weights[from];
      b += value * weights[from + 1];
      c += value * weights[from + 2];
      d += value * weights[from + 3];
      e += value * weights[from + 4];
      f += value * weights[from + 5];
      g += value * weights[from + 6];
      h += value * weights[from + 7];
    }
    sums[at] += a;
    sums[at + 1] += b;
    sums[at + 2] += c;
    sums[at + 3] += d;
    sums[at + 4] += e;
    sums[at + 5] += f;
    sums[at + 6] += g;
    sums[at + 7] += h;
  }
}

export function outputOf(weights: Weights, sums: Float32Array): number {
  let odds = 0;
  // x + |x| is twice the rectified sum, with no branch.
  for (let unit = 0; unit < HIDDEN; unit++)
    odds += weights[unit] * (sums[unit] + Math.abs(sums[unit]));
  return 1 / (1 + Math.exp(-odds / 2));
}

const hidden = new Float32Array(HIDDEN);

export function predict(weights: Weights, input: Input): number {
  addHidden(weights, input, hidden.fill(0), 0);
  return outputOf(weights, hidden);
}
