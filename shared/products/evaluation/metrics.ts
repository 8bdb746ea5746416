import { sum } from '../../base/arrays/columns.ts';

export const mean = (values: number[]): number | undefined =>
  values.length > 0 ? sum(values) / values.length : undefined;

/**
 * Label ranking average precision of one sample, as in scikit-learn: tied candidates all take the
 * last of their ranks. Undefined if none is relevant.
 */
export function lrap(candidates: { score: number; relevant: boolean }[]): number | undefined {
  const ranked = candidates.toSorted((a, b) => b.score - a.score);
  const precisions: number[] = [];
  let found = 0;
  for (const [i, { score, relevant }] of ranked.entries()) {
    if (relevant) found++;
    if (score === ranked[i + 1]?.score) continue;
    while (precisions.length < found) precisions.push(found / (i + 1));
  }
  return mean(precisions);
}

/** In code points. */
export function levenshtein(from: string, to: string): number {
  const target = [...to];
  let row = [0, ...target.map((_, i) => i + 1)];
  for (const character of from) {
    const next = [row[0] + 1];
    for (const [i, wanted] of target.entries())
      next.push(Math.min(row[i] + Number(character !== wanted), row[i + 1] + 1, next[i] + 1));
    row = next;
  }
  return row[target.length];
}

export interface Share {
  value: number;
  low: number;
  high: number;
}

/** The normal quantile of a 95% interval. */
const Z = 1.959963984540054;

/** A share with Wilson's 95% interval, which holds for small samples and near 0 and 1. */
export function shareOf(hits: number, total: number): Share | undefined {
  if (total === 0) return undefined;
  const [centre, scale] = [hits + (Z * Z) / 2, total + Z * Z];
  const reach = Z * Math.sqrt((hits * (total - hits)) / total + (Z * Z) / 4);
  return {
    value: hits / total,
    low: hits === 0 ? 0 : (centre - reach) / scale,
    high: hits === total ? 1 : (centre + reach) / scale,
  };
}

const countOf = <T>(values: T[], wanted: T) => values.filter((value) => value === wanted).length;

/** Cohen's kappa for two labellers. Undefined if chance alone would make them agree. */
export function cohensKappa<T>(pairs: [T, T][]): number | undefined {
  const [first, second] = [pairs.map(([a]) => a), pairs.map(([, b]) => b)];
  const all = pairs.length * pairs.length;
  const byChance = sum(
    [...new Set(first)].map((one) => countOf(first, one) * countOf(second, one)),
  );
  const agreed = pairs.length * pairs.filter(([a, b]) => a === b).length;
  return byChance === all ? undefined : (agreed - byChance) / (all - byChance);
}

/** Krippendorff's alpha for nominal labels, where each item has those that it was given. */
export function krippendorffsAlpha<T>(items: T[][]): number | undefined {
  const disagreement = (labels: T[]) => {
    const counts = [...new Set(labels)].map((one) => countOf(labels, one));
    return sum(counts.map((count) => count * (labels.length - count))) / (labels.length - 1);
  };
  const shared = items.filter((labels) => labels.length > 1);
  const expected = disagreement(shared.flat());
  return expected > 0 ? 1 - sum(shared.map(disagreement)) / expected : undefined;
}
