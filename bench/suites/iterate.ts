import { CACHE, time } from '../../training/workshop.ts';
import { dapei, OUT, peer, printHeading, printRow, race, shown, times } from '../harness.ts';
import { segmentedJudgments } from '../inputs.ts';

export function iterate(): void {
  printHeading('ten rounds, from segmented text', 'dapei', 'text2vec', 'speed-up');
  const path = segmentedJudgments();
  const [ours] = race([dapei('run', path, '--segmented', '--only', 'iterate', '--out', OUT)], 5);
  const theirs = time(peer('Rscript', 'text2vec_iterate.R', path, `${CACHE}/text2vec.tsv`));
  printRow('judgments', shown(ours), shown(theirs), times(theirs.seconds / ours.seconds));
}
