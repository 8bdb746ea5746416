import { readdirSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { resultsOf } from './support/files.ts';
import { runCli, runJob } from './support/run.ts';

// Only a corpus of hundreds of millions of words has more parts than one step adds up.
vi.mock('../functions/engine/combine.ts', async (original) => ({
  ...(await original()),
  FAN_IN: 1,
}));

it('gives the same verdicts when the detector’s parts are added up in a second level', async () => {
  const out = await runJob('examples', { only: ['collocations'], shardSize: 20_000 });
  expect(readdirSync(`${out}/work`).join()).toContain('judge-sum');
  expect(resultsOf(out)).toEqual(resultsOf(runCli('examples', '--only', 'collocations')));
});
