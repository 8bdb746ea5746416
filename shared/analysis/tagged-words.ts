import type { Span } from '../base/text/span.ts';
import { cutterWith, packagedAnalyser } from './packaged.ts';
import type { Cutter } from './words/cutter.ts';
import { unitsOf } from './words/symbols.ts';

export interface TaggedWord extends Span {
  tag: number;
  /** The second-best tag if it came close, or else 0. */
  doubt: number;
}

let cutter: Cutter | undefined;

/** Cuts and tags one clause of raw text, with no corpus's own words. */
export function taggedWordsOf(clause: string): TaggedWord[] {
  const [analyser, units] = [packagedAnalyser(), unitsOf(clause)];
  const tokens = (cutter ??= cutterWith()).cut(units, 0, units.length);
  const count = analyser.tag(units, 0, cutter.ends, tokens);
  const { starts, ends, tags, doubts } = analyser;
  const words: TaggedWord[] = [];
  for (let i = 0; i < count; i++)
    words.push({ start: starts[i], end: ends[i], tag: tags[i], doubt: doubts[i] });
  return words;
}
