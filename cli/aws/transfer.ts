import { mebibytes } from '../../shared/base/text/wording.ts';
import { showProgress } from '../output/progress.ts';

/** Shows a bar while `move` reports the bytes that it has moved. */
export async function showTransfer(
  title: string,
  bytes: number,
  move: (advance: (bytes: number) => void) => Promise<void>,
): Promise<void> {
  const progress = await showProgress();
  const show = (share: number) =>
    progress.update({ stage: 1, stages: 1, title, label: `of ${mebibytes(bytes)}`, share });
  let moved = 0;
  try {
    show(0);
    await move((more) => show((moved += more) / (bytes + 1)));
    show(1);
  } finally {
    progress.stop();
  }
}
