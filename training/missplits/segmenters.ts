import { Jieba } from '@node-rs/jieba';
import { JIEBA_DICTIONARIES } from '../../scripts/published-dictionaries.ts';

export type Cut = (text: string) => string[];
export type JiebaName = keyof typeof JIEBA_DICTIONARIES;

const loaded: Partial<Record<JiebaName, Jieba>> = {};

/** jieba as it comes, with one of the published dictionaries. */
export function jieba(name: JiebaName, hmm: boolean): Cut {
  const segmenter = (loaded[name] ??= Jieba.withDict(Buffer.from(JIEBA_DICTIONARIES[name]())));
  return (text) => segmenter.cut(text, hmm);
}
