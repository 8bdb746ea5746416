import { sum } from '../../base/arrays/columns.ts';

// A Chinese name is a surname and one or two characters, drawn from a stock that differs much from
// that of ordinary words. Each character adds its log odds of being in a name at its place.

const LEAST_ODDS = { 1: 4.5, 2: 1.5 };
const UNSEEN_ODDS = 0.5;
const SMOOTHING = 3;

/** The commonest in Taiwan and on the mainland. The dictionaries' names, of the famous, lack some. */
const COMMON_SURNAMES = new Set(
  '陳林黃張李王吳劉蔡楊許鄭謝郭洪曾邱廖賴周徐蘇葉莊呂江何蕭羅高潘簡朱鍾彭游詹胡施沈余盧梁趙顏柯翁魏孫戴范方宋鄧杜傅侯曹薛丁卓阮馬董溫温唐藍石蔣古紀姚連馮歐程湯田康姜白汪鄒尤巫鐘黎涂凃龔嚴韓袁金童陸夏柳邵錢' +
    '陈黄张吴刘杨许郑谢赖苏叶庄吕萧肖罗简钟卢赵颜孙邓马蓝蒋纪连冯欧汤邹龚严韩陆钱于崔谭贾韦付孟熊秦尹闫段雷龙史陶贺顾毛郝',
);
/** In logs, the least share of a common surname, of another, of any other character as one, and of a given name's. */
const LEAST_SHARES = { common: -5.5, surname: -10, other: -13, given: -10.5 };

export interface NameShapes {
  surnames: Record<string, number>;
  given: Record<string, number>;
  /** In logs, each character's share of the surnames, and of the characters of given names. */
  shares: Record<'surnames' | 'given', Record<string, number>>;
}

function tally(characters: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const character of characters) counts.set(character, (counts.get(character) ?? 0) + 1);
  return counts;
}

const roundedLog = (value: number) => Number(Math.log(value).toFixed(2));

const sharesOf = (characters: string) =>
  Object.fromEntries(
    Array.from(tally(characters), ([one, count]) => [one, roundedLog(count / characters.length)]),
  );

/** Learns from names of three characters, against words that are not names. */
export function learnNameShapes(
  surnames: Set<string>,
  names: string[],
  ordinary: string[],
): NameShapes {
  const oddsAt = (pick: (word: string) => string) => {
    const [inNames, inWords] = [names, ordinary].map((words) => tally(words.map(pick).join('')));
    const scale = sum([...inWords.values()]) / sum([...inNames.values()]);
    const odds = (character: string) =>
      (scale * (inNames.get(character) ?? 0) + SMOOTHING / 2) /
      ((inWords.get(character) ?? 0) + SMOOTHING);
    return [...new Set([...inNames.keys(), ...inWords.keys()])].map(
      (character) => [character, roundedLog(odds(character))] as const,
    );
  };
  const double = [...surnames].filter((name) => name.length === 2);
  return {
    surnames: Object.fromEntries([
      ...oddsAt((word) => word[0]).filter(([character]) => surnames.has(character)),
      ...double.map((name) => [name, 2] as const),
    ]),
    given: Object.fromEntries(oddsAt((word) => word.slice(1))),
    shares: {
      surnames: sharesOf(names.map((name) => name[0]).join('')),
      given: sharesOf(names.map((name) => name.slice(1)).join('')),
    },
  };
}

export class NameShape {
  private readonly surnames: Map<string, number>;
  private readonly given: Map<string, number>;
  private readonly doubleSurnames: string[];
  private readonly surnameShares: Map<string, number>;
  private readonly givenShares: Map<string, number>;

  constructor({ surnames, given, shares }: NameShapes) {
    this.surnameShares = new Map(Object.entries(shares.surnames));
    this.givenShares = new Map(Object.entries(shares.given));
    this.surnames = new Map(Object.entries(surnames));
    this.given = new Map(Object.entries(given));
    this.doubleSurnames = Object.keys(surnames).filter((name) => name.length === 2);
  }

  /** The log odds of a word as a surname. Minus infinity if it is none. */
  asSurname(word: string): number {
    return this.surnames.get(word) ?? -Infinity;
  }

  asGivenName(text: string): number {
    return sum([...text].map((character) => this.given.get(character) ?? UNSEEN_ODDS));
  }

  /** In logs, the share of names that have this surname. The lists lack a few. */
  shareAsSurname(text: string): number {
    const share = this.surnameShares.get(text) ?? -Infinity;
    if (COMMON_SURNAMES.has(text)) return Math.max(share, LEAST_SHARES.common);
    if (!this.surnames.has(text)) return LEAST_SHARES.other * text.length;
    return Math.max(share, LEAST_SHARES.surname);
  }

  opensDoubleSurname(character: string): boolean {
    return this.doubleSurnames.some((name) => name.startsWith(character));
  }

  shareInGivenNames(character: string): number {
    return Math.max(this.givenShares.get(character) ?? -Infinity, LEAST_SHARES.given);
  }

  /** How far a text's log odds as a full name exceed what is asked. A wife may bear two surnames. */
  margin(text: string): number {
    const characters = [...text];
    const after = (length: number, surnameOdds: number) => {
      const rest = characters.length - length;
      if (surnameOdds === -Infinity || (rest !== 1 && rest !== 2)) return -Infinity;
      return surnameOdds + this.asGivenName(characters.slice(length).join('')) - LEAST_ODDS[rest];
    };
    const [first, second = ''] = characters;
    const married = Math.min(this.asSurname(first), this.asSurname(second));
    return Math.max(
      after(1, this.asSurname(first)),
      after(2, this.asSurname(first + second)),
      characters.length === 4 && married > 0 ? after(2, married) : -Infinity,
    );
  }
}
