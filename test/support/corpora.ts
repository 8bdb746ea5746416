import fc from 'fast-check';
import { seededRandom } from '../../shared/base/arrays/random.ts';

const TOKENS = [
  ...[
    '的',
    '一',
    '三',
    '年',
    '法院',
    '一法',
    '院',
    '民事訴訟',
    '民事訴訟法',
    '民事訴訟費',
    '𠮷',
    '﨑',
    '○○',
    '\ue123',
  ],
  ...[
    'a',
    'ab',
    'abcdefg',
    'abcdefgh',
    'abcdefghijk',
    'abcdefghijkl',
    'abcdefghijkm',
    '96',
    '1,000',
    'é',
    'x"y',
    'ㄅ',
  ],
  ...['，', '。', '...', '😀', '──────────'],
];
const SEPARATORS = [
  ' ',
  ' ',
  ' ',
  ' ',
  '  ',
  '\t',
  '\u3000',
  '\u00a0',
  '\n',
  '\r\n',
  '\r',
  ' \n\n',
];

/** Segmented text with every kind of token and separator. */
export const segmentedText = fc
  .array(fc.tuple(fc.constantFrom(...TOKENS), fc.constantFrom(...SEPARATORS)), {
    minLength: 1,
    maxLength: 200,
    size: 'max',
  })
  .map((parts) => `的 ${parts.flat().slice(0, -1).join('')}`);

/** Clauses in which each word has favourite neighbours, so that there are collocations to find. */
export function chainedText(seed, clauses, words) {
  const random = seededRandom(seed);
  const pick = () => Math.floor(words.length * random() ** 2);
  const favourites = words.map(() => [pick(), pick(), pick()]);
  return Array.from({ length: clauses }, () => {
    const clause = [pick()];
    while (random() < 0.8)
      clause.push(
        random() < 0.6 ? favourites[clause.at(-1)][Math.floor(3 * random() ** 3)] : pick(),
      );
    return `${clause.map((word) => words[word]).join(' ')}\n`;
  }).join('');
}

export const hanWords = (count) =>
  Array.from(
    { length: count },
    (_, i) => String.fromCharCode(0x5200 + i) + (i % 3 === 2 ? '子' : ''),
  );
