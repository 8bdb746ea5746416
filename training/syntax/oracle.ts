import {
  DROP,
  FIRST_BACK,
  MOVES,
  PASSED,
  READ,
  type Linker,
} from '../../shared/analysis/linker.ts';
import type { Example } from './examples.ts';

/**
 * A bit for each of the first `count` moves that loses the fewest labelled links from here on
 * (Goldberg and Nivre, 2013). A wrong link counts as one more loss. `tags` are those the linker sees.
 */
export function bestMoves(
  { heads, relations }: Example,
  tags: Uint8Array,
  { stack, depth }: Pick<Linker, 'stack' | 'depth'>,
  next: number,
  count: number,
): number {
  const top = stack[depth - 1];
  const under = depth > 1 ? stack[depth - 2] : -2;
  if (relations[top] < 0) return 0;
  const isUnread = (at: number) => at >= next && !((PASSED >> tags[at]) & 1);

  let popping = Number(heads[top] === under || isUnread(heads[top]));
  for (let at = next; at < heads.length; at++) if (heads[at] === top && isUnread(at)) popping++;
  let reading = next < heads.length ? 0 : Infinity;
  for (let i = 0; i < depth; i++)
    reading += Number(heads[stack[i]] === next) + Number(i < depth - 1 && heads[next] === stack[i]);

  let least = Infinity;
  let best = 0;
  for (let move = 0; move < count; move++) {
    const head = move < FIRST_BACK ? next : under;
    const isRight = head === heads[top] && MOVES[move] === relations[top];
    let loss = popping + (move === DROP ? 0 : isRight ? -1 : head === heads[top] ? 0.5 : 1);
    if (move === READ) loss = reading;
    if (loss < least) [least, best] = [loss, 0];
    if (loss === least) best |= 1 << move;
  }
  // A link that is due is made at once, so that its margin is over moves that would not make it.
  return best >> (DROP + 1) ? best & ~(1 << READ) : best;
}
