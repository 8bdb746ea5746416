import { sum } from '../../shared/base/arrays/columns.ts';
import { seededRandom, shuffle } from '../../shared/base/arrays/random.ts';
import {
  addHidden,
  HIDDEN,
  outputOf,
  predict,
  type Features,
  type Input,
  type Weights,
} from '../../shared/products/missplits/perceptron.ts';

export interface Example extends Input {
  /** The share of its occurrences that are errors. */
  label: number;
  weight: number;
}

export const exampleOf = (features: Features, label: number, weight: number): Example => ({
  rows: features.rows.slice(0, features.size),
  values: features.values.slice(0, features.size),
  size: features.size,
  label,
  weight,
});

export function randomWeights(rows: number, seed = 0): Weights {
  const random = seededRandom(rows, seed);
  return Float32Array.from(
    { length: rows * HIDDEN },
    (_, i) => (random() - 0.5) * (i < HIDDEN ? 1 : 0.1),
  );
}

export interface Schedule {
  epochs: number;
  rate: number;
  /** Weight decay. */
  decay: number;
  /** Sets the order of the examples. */
  seed?: number;
}

/** Minimises log loss by stochastic gradient descent, at a rate that falls to 0. */
export function fit(
  start: Weights,
  examples: Example[],
  { epochs, rate, decay, seed = 0 }: Schedule,
): Weights {
  const weights = start.slice();
  const random = seededRandom(examples.length, seed);
  const order = [...examples];
  const steps = epochs * order.length;
  for (let step = 0; step < steps; step++) {
    if (step % order.length === 0) shuffle(order, random);
    const now = rate * (1 - step / steps);
    descend(weights, order[step % order.length], now);
    if (step % 1000 === 0)
      for (let i = 0; i < weights.length; i++) weights[i] *= 1 - 1000 * now * decay;
  }
  return weights;
}

/** The same examples, each labelled with the mean of what some networks say of it. */
export const labelledBy = (networks: Weights[], examples: Example[]): Example[] =>
  examples.map((example) => ({
    ...example,
    label: sum(networks.map((weights) => predict(weights, example))) / networks.length,
  }));

const hidden = new Float32Array(HIDDEN);
const active = new Int32Array(HIDDEN);
const changes = new Float64Array(HIDDEN);

function descend(weights: Weights, example: Example, rate: number): void {
  addHidden(weights, example, hidden.fill(0), 0);
  const error = rate * example.weight * (outputOf(weights, hidden) - example.label);
  let units = 0;
  for (let unit = 0; unit < HIDDEN; unit++) {
    if (hidden[unit] <= 0) continue;
    active[units] = unit;
    changes[units++] = error * weights[unit];
    weights[unit] -= error * hidden[unit];
  }
  const { rows, values, size } = example;
  for (let i = 0; i < size; i++) {
    const from = rows[i] * HIDDEN;
    const value = values[i];
    for (let k = 0; k < units; k++) weights[from + active[k]] -= value * changes[k];
  }
}
