// V8 holds every match of a `replace` and every part of a `join` at once, at some tens of bytes each.
// These hold a few at a time, so that a corpus on one line needs memory only for its text.

const LONG_TEXT = 1 << 25;
const PARTS_HELD = 1 << 14;

export function joinAll(parts: Iterable<string>, separator = ''): string {
  const blocks: string[] = [];
  let held: string[] = [];
  for (const part of parts) {
    if (held.length === PARTS_HELD) {
      blocks.push(held.join(separator));
      held = [];
    }
    held.push(part);
  }
  return [...blocks, held.join(separator)].join(separator);
}

/** `text.replace` for a global pattern. Of the special signs in a replacement, it knows one `$1`. */
export function replaceAll(
  text: string,
  pattern: RegExp,
  replacement: string | ((match: string, ...groups: string[]) => string),
  longText = LONG_TEXT,
): string {
  if (text.length < longText) return text.replace(pattern, replacement as string);
  const [before, after] = typeof replacement === 'string' ? replacement.split('$1') : [];
  function* parts() {
    let end = 0;
    for (const match of text.matchAll(pattern)) {
      yield text.slice(end, match.index);
      if (typeof replacement !== 'string') yield replacement(match[0], ...match.slice(1));
      else yield after === undefined ? before : before + match[1] + after;
      end = match.index + match[0].length;
    }
    yield text.slice(end);
  }
  return joinAll(parts());
}
