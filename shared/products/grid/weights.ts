import { InputError } from '../../base/errors.ts';

const FINEST_DENOMINATOR = 1000;

/** The weights from -1 to 1, as whole numbers: level i weighs (i·stride - scale) / scale. */
export interface Levels {
  scale: number;
  stride: number;
  count: number;
}

export function levelsOf(step: number): Levels {
  for (let scale = 1; scale <= FINEST_DENOMINATOR; scale++) {
    const stride = Math.round(step * scale);
    if (stride === 0 || Math.abs(step * scale - stride) > 1e-6) continue;
    return { scale, stride, count: Math.floor((2 * scale) / stride) + 1 };
  }
  throw new InputError(
    `--grid-step ${step} is too fine. Give at most three decimals, such as 0.05.`,
  );
}

export const weightAt = ({ scale, stride }: Levels, level: number): number =>
  level * stride - scale;

/** How many vectors of this many weights there are, the zero vector aside. */
export function vectorCount(levels: Levels, measures: number): number {
  let count = 1;
  for (let i = 0; i < measures; i++) count *= levels.count;
  return count - Number(levels.scale % levels.stride === 0);
}

export const sampleSize = (levels: Levels, measures: number, fraction: number): number =>
  Math.max(1, Math.round(vectorCount(levels, measures) * fraction));
