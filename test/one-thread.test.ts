import { expect, it } from 'vitest';
import { resultsOf } from './support/files.ts';
import { runJob } from './support/run.ts';

it('gives two jobs that share a thread the bytes that each gives alone', async () => {
  const corpora = ['examples/judgments.jsonl', 'examples/forum.txt'];
  const run = async (corpus) =>
    resultsOf(await runJob(corpus, { only: ['collocations', 'iterate', 'glossary'] }));
  const alone = [await run(corpora[0]), await run(corpora[1])];
  expect(alone[0]).not.toEqual(alone[1]);
  expect(await Promise.all(corpora.map(run))).toEqual(alone);
});
