import { counted } from '../../shared/base/text/wording.ts';
import { INDEX } from '../../shared/run/run-folder.ts';
import { gather, pass } from '../engine/effort.ts';
import { MEASURED } from '../engine/measured.ts';
import { defineStage, outputOf } from '../engine/stage.ts';
import { readStage } from './read.ts';
import { indexText, partsOf } from './sort-documents.ts';

export const indexStage = defineStage({
  name: 'index',
  title: 'Index the text',
  needs: [readStage],
  results: [INDEX.folder],
  estimate(scale) {
    const half = { nanoseconds: MEASURED.nanosecondsPerWord.index / 2, bytes: 10 };
    return [pass(scale, scale.shards, half), gather(scale, partsOf(scale), half)];
  },
  *plan(run) {
    const { dedupe } = run.job;
    const text = yield* indexText(outputOf(run, readStage).text, dedupe, { from: 0, to: 1 });
    const repeats = `Found ${counted(text.duplicates, 'exact duplicate')} among the documents. --dedupe counts each text once.`;
    return { text, notes: text.duplicates > 0 && !dedupe ? [repeats] : [] };
  },
});
