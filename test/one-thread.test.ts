import { expect, it } from 'vitest';
import { fileWith, readCsv, resultsOf } from './support/files.ts';
import { runJob } from './support/run.ts';

it('gives two jobs that share a thread the bytes that each gives alone', async () => {
  const corpora = ['examples/judgments.jsonl', 'examples/forum.txt'];
  const run = async (corpus) =>
    resultsOf(await runJob(corpus, { only: ['collocations', 'iterate', 'glossary'] }));
  const alone = [await run(corpora[0]), await run(corpora[1])];
  expect(alone[0]).not.toEqual(alone[1]);
  expect(await Promise.all(corpora.map(run))).toEqual(alone);
});

it('applies a user dictionary by each job’s own folding', async () => {
  const corpus = fileWith('a.txt', '到 台北 鳥 店\n'.repeat(4));
  const userDictionary = fileWith('words.txt', '臺北鳥店\n');
  const afterFirst = async (fold) =>
    readCsv(`${await runJob(corpus, { userDictionary, fold })}/pairs.csv`).find(
      ({ left }) => left === '到',
    ).right;
  expect([await afterFirst(false), await afterFirst(true)]).toEqual(['台北', '台北鳥店']);
});
