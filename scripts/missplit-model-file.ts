import { readFileSync, writeFileSync } from 'node:fs';
import type { Model } from '../shared/products/missplits/model.ts';
import { HIDDEN, type Weights } from '../shared/products/missplits/perceptron.ts';

// The file holds the two networks with a blank line between: a row of weights a line, in thousandths.

const PATH = `${import.meta.dirname}/../training/weights/missplits.txt`;
const SCALE = 1000;

export function readModel(): Model {
  const [cuts, pairs] = readFileSync(PATH, 'utf8')
    .split(/\r?\n\r?\n/)
    .map((block) => Float32Array.from(block.trim().split(/\s+/), (text) => Number(text) / SCALE));
  return { cuts, pairs };
}

export function writeModel({ cuts, pairs }: Model): void {
  const blockOf = (weights: Weights) =>
    Array.from(
      weights,
      (weight, i) => `${Math.round(SCALE * weight)}${(i + 1) % HIDDEN ? ' ' : '\n'}`,
    ).join('');
  writeFileSync(PATH, `${blockOf(cuts)}\n${blockOf(pairs)}`);
}
