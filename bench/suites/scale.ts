import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { seededRandom } from '../../shared/base/arrays/random.ts';
import { cached, judgmentTexts } from '../../training/workshop.ts';
import { dapei, OUT, printHeading, printRow, race, shown } from '../harness.ts';
import { generatedCorpus } from '../inputs.ts';

const timed = (path: string, ...flags: string[]) =>
  shown(race([dapei('run', path, '--out', OUT, ...flags)], 1)[0]);

/** The real judgments over and over, with new digits and one character in fifty changed, so that text keeps being new. */
const generatedJudgments = (count: number) =>
  cached(`judgments-${count}.jsonl`, (path) => {
    const texts = judgmentTexts();
    const random = seededRandom(count);
    writeFileSync(path, '');
    for (let i = 0; i < count; i++) {
      const text = texts[i % texts.length];
      const other = texts[Math.floor(random() * texts.length)].replace(/\P{sc=Han}/gu, '');
      const JFULL = text
        .replace(/\d/g, () => `${Math.floor(10 * random())}`)
        .replace(/[\u4e00-\u9fff]{5}/g, (run) =>
          random() < 0.1
            ? (other[Math.floor(random() * other.length)] ?? '之') + run.slice(1)
            : run,
        );
      appendFileSync(path, `${JSON.stringify({ JID: `G${i}`, JFULL })}\n`);
    }
  });

export function manyJudgments(): void {
  printHeading('generated judgments', 'every product');
  for (const count of [25_000, 100_000]) printRow(count, timed(generatedJudgments(count)));
}

export function billionWords(): void {
  printHeading('generated words', '`--only pairs`');
  for (const copies of [10, 100])
    printRow(`${10 * copies}M`, timed(generatedCorpus(copies), '--only', 'pairs'));
}

/** Inputs that are legal and awkward, each at a quarter of its size and whole. */
export function awkwardInputs(): void {
  const prose = judgmentTexts()
    .join('')
    .replace(/[^\u4e00-\u9fff]/g, '');
  const inputs: Record<string, (path: string, share: number) => void> = {
    'a 200 MB line with no punctuation': (path, share) =>
      writeFileSync(path, prose.repeat(5).slice(0, (share * 200e6) / 3)),
    'one word ten million times': (path, share) => writeFileSync(path, '哈 '.repeat(share * 1e7)),
    '200,000 tiny files'(path, share) {
      mkdirSync(path, { recursive: true });
      for (let i = 0; i < share * 200_000; i++)
        writeFileSync(`${path}/${i}.txt`, `${prose.slice(20 * i, 20 * i + 20)}。`);
    },
  };
  printHeading('every product, from', 'a quarter of it', 'all of it');
  Object.entries(inputs).forEach(([name, make], i) => {
    printRow(
      name,
      ...[0.25, 1].map((share) =>
        timed(cached(`awkward-${i}-${share}`, (path) => make(path, share))),
      ),
    );
  });
}
