import type { Sentences } from '../treebanks.ts';

const DATE = /^[〇一二三四五六七八九十]+ [月日]$|^[〇一二三四五六七八九十]{3,} 年$/;

/** Makes one word of 十七 日, as most standards do. The treebanks alone would teach that none does. */
export const joinDates = (sentences: Sentences): Sentences =>
  sentences.map((words) => {
    const startsDate = (at: number) => DATE.test(`${words[at]} ${words[at + 1]}`);
    return words.flatMap((word, at) =>
      startsDate(at - 1) ? [] : [startsDate(at) ? word + words[at + 1] : word],
    );
  });
