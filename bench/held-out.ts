import { readFileSync, writeFileSync } from 'node:fs';
import { build } from '../shared/base/packaged.ts';
import type { Model } from '../shared/products/missplits/model.ts';
import { decodeTable, encodeTable } from '../shared/store/table.ts';
import { trainer } from '../training/missplits/training.ts';
import { treebanks, type Sentences } from '../training/treebanks.ts';
import { cached } from '../training/workshop.ts';

export interface HeldOut {
  name: string;
  gold: Sentences;
  /** Trained as the packaged model is, but without this treebank. */
  model: Model;
}

export function heldOutTreebanks(): HeldOut[] {
  const banks = Object.entries(treebanks());
  let train: ReturnType<typeof trainer> | undefined;
  return banks.map(([name, gold]) => {
    const path = cached(`without-${name}-${build().fingerprint}.bin`, (output) => {
      const others = banks.filter(([other]) => other !== name).map(([, sentences]) => sentences);
      writeFileSync(output, Buffer.concat(encodeTable((train ??= trainer())(others))));
    });
    const model = decodeTable<Model>(new Uint8Array(readFileSync(path)));
    if (!model) throw new Error(`${path} is damaged. Delete it.`);
    return { name, gold, model };
  });
}
