import { segmenterFor } from '../analysis/segmenter.ts';
import type { Script } from '../chinese/dictionary.ts';
import { clauseLines } from '../corpus/clause-lines.ts';
import { Scanner } from '../corpus/scanner.ts';
import { unwrap } from '../input/rejoin.ts';
import { folderStore } from '../store/folder-store.ts';

/** One raw document as clauses of words. */
export async function segmentText(text: string, script: Script): Promise<string[][]> {
  const segmenter = await segmenterFor(folderStore, { script });
  const scanner = new Scanner();
  scanner.add(segmenter.segment(unwrap(text)), false);
  const { tokens, strings } = scanner.finish();
  return clauseLines(tokens, strings)
    .toString()
    .split('\n')
    .slice(0, -1)
    .map((clause) => clause.split(' '));
}
