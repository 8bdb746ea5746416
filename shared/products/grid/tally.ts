/** Bounds the work of testing, however many vectors tie for the best score. */
export const KEPT_VECTORS = 1000;

/** How many vectors reach a score, and those among them with the lowest random keys. */
export interface Finds {
  count: number;
  sample: { sampleKey: number; point: number[] }[];
}

export const compareVectors = (a: number[], b: number[]): number =>
  a.map((value, i) => value - b[i]).find(Boolean) ?? 0;

/** One more than is kept, since the zero vector may be among them. */
const lowest = (sample: Finds['sample']) =>
  sample
    .sort((a, b) => a.sampleKey - b.sampleKey || compareVectors(a.point, b.point))
    .slice(0, KEPT_VECTORS + 1);

export function addFinds(all: Finds[]): Finds {
  const count = all.reduce((total, finds) => total + finds.count, 0);
  return { count, sample: lowest(all.flatMap((finds) => finds.sample)) };
}

export class Tally {
  count = 0;
  /** No higher key can be among the lowest. */
  bar = Infinity;
  private sample: Finds['sample'] = [];

  keep(sampleKey: number, point: number[]): void {
    if (this.sample.push({ sampleKey, point }) < 2 * KEPT_VECTORS) return;
    this.sample = lowest(this.sample);
    this.bar = this.sample[KEPT_VECTORS].sampleKey;
  }

  finish(): Finds {
    return { count: this.count, sample: lowest(this.sample) };
  }
}
