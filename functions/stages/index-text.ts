import type { Remarks } from '../../shared/run-folder.ts';
import { counted } from '../../shared/text/wording.ts';
import { outputOf, type Stage } from '../stage.ts';
import { indexText, type TextIndex } from '../text-index.ts';
import { readStage } from './read.ts';

export { loadTextPart, type TextIndex } from '../text-index.ts';

export const indexStage: Stage<Remarks & { text: TextIndex }> = {
  name: 'index',
  title: 'Index the text',
  needs: () => [readStage],
  *plan(run) {
    const { dedupe } = run.job;
    const text = yield* indexText(outputOf(run, readStage).text, dedupe, { from: 0, to: 1 });
    const repeats = `Found ${counted(text.duplicates, 'exact duplicate')} among the documents. --dedupe counts each text once.`;
    return { text, notes: text.duplicates > 0 && !dedupe ? [repeats] : [] };
  },
};
