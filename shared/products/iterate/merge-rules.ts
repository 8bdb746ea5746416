import { mix } from '../../base/arrays/random.ts';

/** The pairs that merge in one round. */
export interface MergeRules {
  left: Uint32Array;
  right: Uint32Array;
  score: Float64Array;
}

/** Finds a pair's rule. An open-addressed table whose slots are left, right, and the rule plus 1. */
export class RuleFinder {
  private readonly slots: Int32Array;
  private readonly mask: number;

  constructor({ left, right }: Pick<MergeRules, 'left' | 'right'>) {
    const slots = (this.slots = new Int32Array(4 << (32 - Math.clz32(2 * left.length + 1))));
    const mask = (this.mask = slots.length - 4);
    for (let rule = 0; rule < left.length; rule++) {
      let slot = slotOf(left[rule], right[rule]) & mask;
      while (slots[slot + 2] !== 0) slot = (slot + 4) & mask;
      slots[slot] = left[rule];
      slots[slot + 1] = right[rule];
      slots[slot + 2] = rule + 1;
    }
  }

  /** The rule's row, or -1. */
  find(left: number, right: number): number {
    const { slots, mask } = this;
    for (let slot = slotOf(left, right) & mask; ; slot = (slot + 4) & mask) {
      const differs = (slots[slot] ^ left) | (slots[slot + 1] ^ right);
      if (differs === 0 || slots[slot + 2] === 0) return slots[slot + 2] - 1;
    }
  }
}

const slotOf = (left: number, right: number) => mix(Math.imul(left, 0x9e3779b1) ^ right);
