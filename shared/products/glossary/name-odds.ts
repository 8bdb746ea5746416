import { isName, isTitled, nameShape } from './name-words.ts';
import { CLOSED_WORD_CLASSES, factsOf } from './word-facts.ts';

// A run of Han characters is read as the likeliest string of words, once with a name at some place
// and once with none. All chances are natural logarithms, for a word of general text.

/** In characters, of a name and of a word that is looked up. */
const LONGEST = 4;
/** The chance of a name of each form. */
const FORMS = {
  twoGiven: -5.5,
  oneGiven: -7.5,
  twoSurnames: -9,
  givenAlone: -11,
  nickname: -10,
  surnameAlone: -7.5,
};
/** The dictionaries list many names as plain words, so one that may be a name loses this much. */
const DOUBT = 4;
/** So does a surname with at least this share of names, as a word by itself. */
const COMMON = { share: -6, doubt: 2 };

/** A piece of a run, in UTF-16 units, and the log odds that it is a name. */
export interface Reading {
  start: number;
  end: number;
  odds: number;
}

interface Chances {
  asWord: number;
  asName: number;
}
const UNLISTED: Chances = { asWord: -Infinity, asName: -Infinity };

interface Character {
  text: string;
  asWord: number;
  asSurname: number;
  asSurnameAlone: number;
  inGivenName: number;
  opensDoubleSurname: boolean;
}

const chanceAt = (rate: number) => Math.log((rate + 0.5) / 1e7);

const characters = new Map<string, Character>();

function characterOf(text: string): Character {
  let character = characters.get(text);
  if (character) return character;
  const shape = nameShape();
  const { wordClass, rate } = factsOf(text);
  const asSurname = shape.shareAsSurname(text);
  // The dictionaries' counts of a surname take in its uses in names.
  const isSeldomAlone = asSurname > COMMON.share && !CLOSED_WORD_CLASSES.includes(wordClass);
  character = {
    text,
    asWord: chanceAt(rate) - Math.max(isSeldomAlone ? COMMON.doubt : 0, shape.asSurname(text)),
    asSurname,
    asSurnameAlone: isSeldomAlone ? FORMS.surnameAlone + asSurname : -Infinity,
    inGivenName: shape.shareInGivenNames(text),
    opensDoubleSurname: shape.opensDoubleSurname(text),
  };
  characters.set(text, character);
  return character;
}

/** By the dictionaries, for two characters or more. */
function chancesOf(piece: string): Chances {
  const { wordClass, rate, defined } = factsOf(piece);
  if (defined) return { asWord: chanceAt(rate), asName: -Infinity };
  const isListed = rate > 0 || wordClass !== 'unknown';
  if (isListed ? isName(piece) : isTitled(piece))
    return { asWord: -Infinity, asName: chanceAt(rate) };
  // One of a full name's build must stand by its parts, as 方向燈 does.
  if (!isListed || (piece.length === 3 && characterOf(piece[0]).asSurname > COMMON.share))
    return UNLISTED;
  const doubt = nameShape().asSurname(piece[0]) > 0 ? DOUBT : 0;
  return { asWord: chanceAt(rate) - doubt, asName: -Infinity };
}

/** By its characters, for the two or more that start at a place. */
function chanceOfName(run: Character[], at: number, length: number): number {
  const [first, second] = [run[at], run[at + 1]];
  if (length === 2) {
    const alone = first.text === '阿' ? FORMS.nickname : FORMS.givenAlone + first.inGivenName;
    return Math.max(FORMS.oneGiven + first.asSurname, alone) + second.inGivenName;
  }
  const double = first.opensDoubleSurname
    ? nameShape().shareAsSurname(first.text + second.text)
    : -Infinity;
  const third = run[at + 2].inGivenName;
  if (length === 3) {
    const single = FORMS.twoGiven + first.asSurname + second.inGivenName;
    return Math.max(FORMS.oneGiven + double, single) + third;
  }
  const married = FORMS.twoSurnames + first.asSurname + second.asSurname;
  return Math.max(FORMS.twoGiven + double, married) + third + run[at + 3].inGivenName;
}

/** The pieces of a run that have at least these odds of being a name, the likeliest first. */
export function readingsOf(text: string, leastOdds: number): Reading[] {
  const run = Array.from(text, characterOf);
  const size = run.length;
  const bounds = [0];
  for (let at = 0; at < size; at++) bounds.push(bounds[at] + run[at].text.length);

  // The chances of the likeliest words before each place, and after it.
  const before = bounds.map((_, at) => (at === 0 ? 0 : -Infinity));
  const after = before.toReversed();
  const pieces: Chances[] = [];
  for (let from = 0; from < size; from++) {
    before[from + 1] = Math.max(before[from + 1], before[from] + run[from].asWord);
    for (let to = from + 2; to <= Math.min(size, from + LONGEST); to++) {
      const piece = chancesOf(text.slice(bounds[from], bounds[to]));
      before[to] = Math.max(before[to], before[from] + piece.asWord);
      pieces.push(piece);
    }
  }

  const readings: Reading[] = [];
  const read = (from: number, to: number, chance: number) => {
    const odds = before[from] + chance + after[to] - before[size];
    if (odds >= leastOdds) readings.push({ start: bounds[from], end: bounds[to], odds });
  };
  for (let from = size - 1, next = pieces.length - 1; from >= 0; from--) {
    after[from] = run[from].asWord + after[from + 1];
    read(from, from + 1, run[from].asSurnameAlone);
    for (let to = Math.min(size, from + LONGEST); to >= from + 2; to--) {
      const { asWord, asName } = pieces[next--];
      after[from] = Math.max(after[from], asWord + after[to]);
      read(from, to, Math.max(asName, chanceOfName(run, from, to - from)));
    }
  }
  return readings.sort((a, b) => b.odds - a.odds);
}
