// A whole product in one file: the corpus's longest words.

import * as z from 'zod/mini';
import { oneStep } from '../../functions/engine/effort.ts';
import { perform, singleStep } from '../../functions/engine/fan-out.ts';
import { defineStage, outputOf } from '../../functions/engine/stage.ts';
import { readStage } from '../../functions/stages/read.ts';
import { option } from '../../shared/base/job-option.ts';
import { whole } from '../../shared/base/option-rules.ts';
import { stringReader } from '../../shared/base/text/strings.ts';

const listLongest = singleStep('longest', async ({ layer, count }, work) => {
  const vocabulary = await work.table(layer.vocabulary);
  const words = [...vocabulary.counts.keys()].map(stringReader(vocabulary)).sort();
  const longest = words.sort((a, b) => b.length - a.length).slice(0, count);
  return work.putResult('longest.txt', [Buffer.from(longest.join('\n'))]);
});

export const toyStage = defineStage({
  name: 'toy',
  title: 'Find the longest words',
  product: 'longest',
  needs: [readStage],
  options: {
    longestCount: option(z._default(whole(1), 5), 'n', 'how many long words', 'number'),
  },
  results: ['longest.txt'],
  estimate: () => [oneStep({ seconds: 600 })],
  *plan(run) {
    const { layer } = outputOf(run, readStage);
    yield* perform(listLongest, { layer, count: run.job.longestCount });
    return { findings: ['Found the longest words.'] };
  },
});
