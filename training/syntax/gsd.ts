// The training part of UD Chinese GSD (2016), brought as near to the guidelines as rules can.

import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { MATERIAL } from '../workshop.ts';
import type { LabelledWord } from '../labelling/notation.ts';

interface Token {
  text: string;
  xpos: string;
  deprel: string;
  head?: Token;
  /** The word that took it in. */
  whole?: Token;
  /** The number of the personal name that it is part of. */
  person?: number;
}

/** The tags that each of GSD's may stand for. The first serves for a word that the labels lack. */
const TAGS: Record<string, string | undefined> = {
  NN: 'NLETH', SFN: 'N', NNB: 'M', NNP: 'R', person: 'F', VV: 'VPXS', SFV: 'V', VC: 'SV', BB: 'P',
  JJ: 'ATQ', SFA: 'A', PFA: 'AT', RB: 'DBCXEN', MD: 'X', AS: 'Y', IN: 'PLBC', CC: 'C', CD: 'QT', DT: 'T',
  PRP: 'H', PRD: 'HT', WP: 'H', DEC: 'E', DEV: 'E', UH: 'E',
}; // prettier-ignore

const sentencesOf = (name: string) =>
  gunzipSync(readFileSync(`${MATERIAL}/gold/train/${name}.gz`))
    .toString()
    .trim()
    .split('\n\n')
    .map((block) => [...block.matchAll(/^\d+\t.*/gm)].map(([line]) => line.split('\t')));

function readTokens(rows: string[][], names: string[][]): Token[] {
  let person = 0;
  const persons = names.flatMap(([, text, mark]) => {
    if (mark === 'B-PER') person++;
    return Array<number | undefined>(text.length).fill(mark.endsWith('PER') ? person : undefined);
  });
  let end = 0;
  const tokens = rows.map(([, text, , , xpos, , , deprel]): Token => {
    end += text.length;
    return { text, xpos, deprel, person: persons[end - text.length] };
  });
  rows.forEach((row, at) => (tokens[at].head = tokens[Number(row[6]) - 1]));
  return end === persons.length ? tokens : [];
}

/** GSD's tag for the one word that the guidelines make of two, if they do. */
function joined(left: Token, right: Token): string | undefined {
  if (left.person && left.person === right.person) return 'person';
  if (left.head === right && left.deprel === 'case:pref') return right.xpos;
  if (left.head === right && left.deprel === 'case:suff')
    return left.xpos === 'NNP' && right.xpos === 'SFN' ? 'NNP' : right.xpos;
  if (left.xpos === 'CD' && /^(\d{3,4}年代?|.+[月日])$/.test(left.text + right.text)) return 'NN';
  const completes = right.head === left && right.deprel === 'mark' && /^V/.test(right.xpos);
  return completes && left.text.length === 1 ? 'VV' : undefined;
}

function joinWords(tokens: Token[]): Token[] {
  const wholeOf = (token?: Token): Token | undefined =>
    token?.whole ? wholeOf(token.whole) : token;
  const words: Token[] = [];
  for (const token of tokens) {
    const last = words.at(-1);
    if (last) last.head = wholeOf(last.head);
    token.head = wholeOf(token.head);
    const xpos = last && joined(last, token);
    if (last && xpos) {
      if (last.head === token) [last.head, last.deprel] = [token.head, token.deprel];
      [last.text, last.xpos, token.whole] = [last.text + token.text, xpos, last];
    } else words.push(Object.assign(token, token.person && { xpos: 'person' }));
  }
  for (const word of words) word.head = wholeOf(word.head);
  return words;
}

/** A relation, no link (undefined), or `?` where the rules cannot tell. */
function relationOf(
  deprel: string,
  tag: string,
  headTag: string,
  isBefore: boolean,
  hasCase: boolean,
) {
  const [nominal, verbal] = ['NFRHM', 'VA'].map((tags) => tags.includes(headTag));
  if (!'NFRHMVADP'.includes(tag) || /^(root|dep)$/.test(deprel)) return undefined;
  if (tag === 'P') return deprel === 'case' && isBefore ? 'p' : '?';
  if (tag === 'D') return verbal ? 'a' : '?';
  if (deprel === 'conj') return 'j';
  if (hasCase && verbal) return 'b';
  if (nominal && isBefore && /^(nmod|det|amod|acl:relcl|appos)$/.test(deprel))
    return tag === 'M' ? 'q' : 'm';
  if (headTag === 'S') return '?';
  if (deprel === 'nmod:tmod' || (deprel === 'acl' && tag === 'V' && verbal)) return undefined;
  if (isBefore) return { nsubj: 's', nsubjpass: 'u' }[deprel] ?? '?';
  return (headTag === 'V' && { dobj: 'o', iobj: 'o', xcomp: 'c', ccomp: 'k' }[deprel]) || '?';
}

function convert(clause: Token[], tagOf: (word: string, among: string) => string): LabelledWord[] {
  const tags = clause.map(({ text, xpos, deprel }) => {
    if (!/[\p{L}\p{N}]/u.test(text)) return 'W';
    return xpos === 'VV' && /root|dep/.test(deprel) ? 'V' : tagOf(text, TAGS[xpos] ?? '?');
  });
  // GSD takes many prepositions for verbs, with an object.
  clause.forEach((word, at) => {
    const object = clause.find(({ head, deprel }) => head === word && deprel === 'dobj');
    if (tags[at] !== 'P' || !object) return;
    [object.head, object.deprel, word.head, word.deprel] = [word.head, 'nmod', object, 'case'];
  });
  return clause.map((word, at) => {
    const { text, deprel } = word;
    const tag = tags[at];
    let head = clause.findIndex((other) => other === word.head);
    if (head < 0) return 'VWCBEL'.includes(tag) ? { text, tag } : { text, tag, relation: '?' };
    const sisters = clause.map((other) => (other.head === word.head ? other.deprel : ''));
    // GSD hangs every conjunct on the first, and a series of verbs on the last.
    if (deprel === 'conj') head = Math.max(head, sisters.slice(0, at).lastIndexOf('conj'));
    const earlier = sisters.findIndex((other, i) => other === 'acl' && i > at && tags[i] === 'V');
    if (earlier >= 0 && earlier < head && 'VA'.includes(tags[head])) head = earlier;
    const hasCase = clause.some((other, i) => other.head === word && tags[i] === 'P' && i < at);
    const relation = relationOf(deprel, tag, tags[head], at < head, hasCase);
    return relation && relation !== '?' ? { text, tag, relation, head } : { text, tag, relation };
  });
}

/** Its clauses. `tagOf` picks a word's likeliest tag among some. A tag or relation of `?` is unknown. */
export function readGsd(tagOf: (word: string, among: string) => string): LabelledWord[][] {
  const names = sentencesOf('gsd-names.iob2');
  return sentencesOf('gsd-2016.conllu').flatMap((rows, i) => {
    const clauses: Token[][] = [[]];
    for (const word of joinWords(readTokens(rows, names[i])))
      if (/^[,.;:!?，。；：！？]$/.test(word.text)) clauses.push([]);
      else clauses[clauses.length - 1].push(word);
    return clauses.filter(({ length }) => length > 0).map((clause) => convert(clause, tagOf));
  });
}
