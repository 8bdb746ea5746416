import { mix } from '../base/arrays/random.ts';
import { mapStrings } from '../base/text/strings.ts';
import { folded, isWord } from '../chinese/characters.ts';
import { TextPart, type Occurrence } from '../corpus/text-index/text-part.ts';
import { DOCUMENT_END } from '../corpus/tokens.ts';
import type { Checked } from './options.ts';

export interface ConcordanceLine {
  document: string;
  left: string;
  match: string;
  right: string;
}

/** Text to sort by, then the document's name and number, then the place in it. */
type Key = [string, string, number, number];

const compareKeys = (a: Key, b: Key) =>
  a[0] !== b[0]
    ? a[0] < b[0]
      ? -1
      : 1
    : a[1] !== b[1]
      ? a[1] < b[1]
        ? -1
        : 1
      : a[2] - b[2] || a[3] - b[3];

const SORT_UNITS = 8;

/** The first few characters on one side, outward from the phrase. */
function sideKey(
  part: TextPart,
  { start, end, before, after }: Occurrence,
  side: 'left' | 'right',
  units = SORT_UNITS,
): string {
  const { tokens } = part;
  const step = side === 'left' ? -1 : 1;
  let at = side === 'left' ? start : end - 1;
  let skip = part.textOf(tokens[at]).length - (side === 'left' ? before : after);
  let key = '';
  for (; at >= 0 && tokens[at] !== DOCUMENT_END && key.length < units; at += step, skip = 0) {
    const text = part.textOf(tokens[at]) || ' ';
    for (let i = skip; i < text.length && key.length < units; i++)
      key += text[step < 0 ? text.length - 1 - i : i];
  }
  return key;
}

export function lineOf(
  part: TextPart,
  { start, end, before, after }: Occurrence,
  context: number,
): ConcordanceLine {
  const bounds = part.documentAround(start);
  const words = part.textBetween(start, end);
  const left =
    part.textBetween(Math.max(bounds.start, start - context), start) +
    part.gapBefore(start) +
    words.slice(0, before);
  const right =
    words.slice(words.length - after) +
    part
      .textBetween(end - 1, Math.min(bounds.end, end + context))
      .slice(part.textOf(part.tokens[end - 1]).length);
  return {
    document: part.idOf(part.documentAt(start)),
    left: [...left.slice(-2 * context)].slice(-context).join(''),
    match: words.slice(before, words.length - after),
    right: [...right.slice(0, 2 * context)].slice(0, context).join(''),
  };
}

/** A phrase in context, however it was segmented, and how often it occurs in all. */
export async function concordance(
  parts: AsyncIterable<TextPart>,
  phrase: string,
  { sort = 'document', top, sample, seed = 0, context = 20 }: Checked<'concordance'> = {},
  fold = false,
): Promise<{ total: number; lines: ConcordanceLine[] }> {
  const wanted = sample ?? top ?? 50;
  // A folded run folds its words but not its punctuation, and a phrase does not tell them apart.
  const foldsAll = fold && ![...phrase].every(isWord);
  // Only the lines that may yet be shown are kept, and only those that are shown are written out.
  let kept: { sampleKey: number; key: Key; line: () => ConcordanceLine }[] = [];
  let worst: (typeof kept)[number] | undefined;
  const prune = () => {
    kept = kept
      .sort((a, b) => a.sampleKey - b.sampleKey || compareKeys(a.key, b.key))
      .slice(0, wanted);
    worst = kept.at(wanted - 1);
  };

  let total = 0;
  for await (const part of parts) {
    let document = 0;
    const searched = foldsAll
      ? new TextPart({ ...part.columns, ...mapStrings(part.strings, folded) })
      : part;
    for (const occurrence of searched.find(phrase)) {
      const sampleKey = sample === undefined ? (total++, 0) : mix(mix(total++) + mix(seed + 1));
      if (worst && sampleKey > worst.sampleKey) continue;
      if (
        worst?.sampleKey === sampleKey &&
        sort !== 'document' &&
        sideKey(part, occurrence, sort, 1) > worst.key[0]
      )
        continue;
      while (part.starts[document + 1] <= occurrence.start) document++;
      const side = sort === 'document' ? '' : sideKey(part, occurrence, sort);
      const key: Key = [
        side,
        part.nameOf(document),
        part.columns.numbers[document],
        occurrence.start,
      ];
      if (worst && sampleKey === worst.sampleKey && compareKeys(key, worst.key) >= 0) continue;
      if (kept.push({ sampleKey, key, line: () => lineOf(part, occurrence, context) }) > 2 * wanted)
        prune();
    }
  }
  prune();
  const shown = kept.sort((a, b) => compareKeys(a.key, b.key)).slice(0, top);
  return { total, lines: shown.map(({ line }) => line()) };
}
