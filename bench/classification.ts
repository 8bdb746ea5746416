/** A score, and whether the item is in fact positive. */
export type Scored = [score: number, positive: boolean];

export function f1(items: Scored[], threshold: number): number {
  const flagged = items.filter(([score]) => score >= threshold);
  const positives = (some: Scored[]) => some.filter(([, positive]) => positive).length;
  return (2 * positives(flagged)) / (flagged.length + positives(items));
}
