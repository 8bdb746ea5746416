import { writeFileSync } from 'node:fs';
import { treebanks, wordF1 } from '../../training/treebanks.ts';
import { CACHE, time } from '../../training/workshop.ts';
import { dapei, printHeading, printRow } from '../harness.ts';

export function segmentation(): void {
  printHeading('treebank', 'word F1');
  const banks = treebanks();
  for (const [name, gold] of Object.entries({ ...banks, together: Object.values(banks).flat() })) {
    const path = `${CACHE}/treebank.txt`;
    writeFileSync(path, gold.map((tokens) => tokens.join('')).join('\n'));
    const words = time(dapei('segment', path)).output.split(/\s+/);
    printRow(name, wordF1(gold, words).toFixed(3));
  }
}
