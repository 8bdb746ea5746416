import type { Strings } from '../base/text/strings.ts';
import { FIRST_TYPE } from './tokens.ts';

/** A stream of types as text: one clause a line, with its words split by a space. */
export function clauseLines(tokens: Uint32Array, { text, offsets }: Strings): Buffer {
  let size = 0;
  for (let i = 0; i < tokens.length; i++) size += offsets[tokens[i] + 1] - offsets[tokens[i]] + 1;
  const lines = Buffer.allocUnsafe(size);
  let end = 0;
  for (let i = 0; i < tokens.length; i++) {
    const type = tokens[i];
    if (type < FIRST_TYPE) continue;
    for (let at = offsets[type]; at < offsets[type + 1]; at++) lines[end++] = text[at];
    lines[end++] = tokens[i + 1] < FIRST_TYPE ? 0x0a : 0x20;
  }
  return lines.subarray(0, end);
}
