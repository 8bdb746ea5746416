// The words that the cutter knew when it judged a run. They are published, so that a query can judge as the run did.

import { cutterWith } from '../../analysis/packaged.ts';
import type { UserDictionary } from '../../analysis/user-dictionary.ts';
import type { Cutter } from '../../analysis/words/cutter.ts';
import type { NewWord } from '../../analysis/words/new-words.ts';
import { byCodePoint } from '../../base/text/sort-strings.ts';
import { jsonColumn, parseJsonColumn } from '../../store/table.ts';
import type { Results } from '../results.ts';

export const KNOWN_WORDS_FILE = 'index/known-words.bin';

export interface KnownWords {
  json: Uint8Array;
}

interface Lists {
  learned: NewWord[];
  /** Each has 0 if it is to be cut, and else 1. */
  listed?: [string, number][];
}

export function packKnownWords(learned: NewWord[] = [], listed?: UserDictionary): KnownWords {
  const lists: Lists = {
    learned: learned.toSorted((a, b) => byCodePoint(a.word, b.word)),
    listed: listed && Array.from(listed, ([word, frequency]) => [word, Number(frequency !== 0)]),
  };
  return { json: jsonColumn(lists) };
}

export function cutterKnowing({ json }: KnownWords): Cutter {
  const { learned, listed } = parseJsonColumn(json) as Lists;
  return cutterWith(learned, listed && new Map(listed));
}

export const cutterOfRun = async (run: Results): Promise<Cutter> =>
  run.record.files.includes(KNOWN_WORDS_FILE)
    ? cutterKnowing(await run.table<KnownWords>(KNOWN_WORDS_FILE))
    : cutterWith();
