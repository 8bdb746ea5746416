import { Kind, kindOf } from '../../shared/chinese/character-kinds.ts';
import {
  detectorLexicon,
  Field,
  fieldOf,
  Trait,
  useOf,
} from '../../shared/products/missplits/lexicon.ts';

// The teacher learned from news, and garbles formal prose (本條 例自, 爰依). So it is believed only
// where dapei's own segmenter leaves something that is no plain word, or where it sees a name.

const [FREE_CHARACTER, COMMON_WORD, COMMON_SURNAME] = [12, 5, 8];
/** Model-written: words of one character that formal prose uses freely, and news seldom does. */
const FORMAL = new Set(
  '爰詎嗣惟逕遽洵殊尚亦復業係予止茲乃旋即均顯足堪核查按據致俾苟倘縱仍既暨自之其該此另應得須勿毋未無非經依准認謂稱載定犯處受執附具屬供如若則皆俱甚略僅祇尤猶竟遂始方迄起內外間者所甲乙丙丁戊己庚辛壬癸元款項條號頁卷案罪刑',
);

/** Model-written: words that seldom belong to an unknown word beside them. */
const GRAMMATICAL = new Set(
  '所等之其然為於經故不未無可係甚足堪實以已並或及與的這那哪每該此依惟爰亦均即應須',
);

const kinds = new Map<string, ReturnType<typeof classify>>();

function classify(word: string) {
  const lexicon = detectorLexicon();
  const codes = lexicon.codesOf(word);
  const entry = lexicon.entryOf(codes, 0, codes.length);
  const isHeadword = fieldOf(entry, Field.Headword) === 1;
  const isPlain =
    [...word].every((character) => kindOf(character.charCodeAt(0)) !== Kind.Han) ||
    (word.length === 1
      ? FORMAL.has(word) || GRAMMATICAL.has(word) || fieldOf(entry, Field.Taiwan) >= FREE_CHARACTER
      : useOf(entry) >= COMMON_WORD || isHeadword);
  const isName =
    word.length === 3 &&
    lexicon.trait(codes[0], Trait.Surname) >= COMMON_SURNAME &&
    ![...word].some((character) => FORMAL.has(character));
  return { isPlain, isName, isHeadword, isListed: useOf(entry) > 0 };
}

function kindOfWord(word: string) {
  const kind = kinds.get(word) ?? classify(word);
  kinds.set(word, kind);
  return kind;
}

export const looksLikeName = (word: string): boolean =>
  kindOfWord(word).isName && !kindOfWord(word).isPlain;
const isPlain = (word: string) => kindOfWord(word).isPlain;
const isWhole = (word: string) => isPlain(word) || (word.length > 1 && kindOfWord(word).isListed);

function better(taught: string[], own: string[]): string[] {
  if (taught.length > own.length && taught.every(isPlain)) return taught;
  if (
    taught.length === 1 &&
    kindOfWord(taught[0]).isName &&
    !(own[0].length > 1 && isPlain(own[0]))
  )
    return taught;
  if (own.every(isWhole)) return own;
  if (taught.every((word) => kindOfWord(word).isHeadword || kindOfWord(word).isName)) return taught;
  return withPlainCuts(taught, own);
}

/** The teacher's words, cut again where our own words are whole. */
function withPlainCuts(taught: string[], own: string[]): string[] {
  const text = own.join('');
  const cuts = new Set<number>();
  let at = 0;
  for (const word of taught) cuts.add((at += word.length));
  at = 0;
  own.forEach((word, i) => {
    if (isPlain(word))
      for (let inside = 1; inside < word.length; inside++) cuts.delete(at + inside);
    at += word.length;
    const pair = own.slice(i, i + 2);
    const isLong = pair.some((one) => one.length > 1 && isPlain(one));
    const isApart = pair.every(isWhole) || pair.some((one) => GRAMMATICAL.has(one));
    if (isApart || (isLong && own.length > 2)) cuts.add(at);
  });
  return [...cuts].sort((a, b) => a - b).map((end, i, ends) => text.slice(ends[i - 1] ?? 0, end));
}

/** One segmentation from two, taking the better wherever they differ. */
export function reconcile(taught: string[], own: string[]): string[] {
  const words: string[] = [];
  for (let i = 0, j = 0; i < taught.length;) {
    const [fromTaught, fromOwn] = [i, j];
    let lead = taught[i++].length - own[j++].length;
    while (lead !== 0) lead += lead < 0 ? taught[i++].length : -own[j++].length;
    if (i - fromTaught === 1 && j - fromOwn === 1) words.push(own[fromOwn]);
    else words.push(...better(taught.slice(fromTaught, i), own.slice(fromOwn, j)));
  }
  return words;
}
