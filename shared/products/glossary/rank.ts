import { byCodePoint } from '../../base/text/sort-strings.ts';
import { BLANK, type DistinctClauses } from './distinct-clauses.ts';
import { phraseKeyness, type GeneralRate } from './keyness.ts';
import { MANY_DOCUMENTS } from './masker.ts';
import { namesIn, type IsRare } from './names.ts';
import { forEachNgram } from './ngrams.ts';
import { cohesion, freedom, shape, spread, typicality } from './score.ts';
import { SurroundingsCounter } from './surroundings.ts';

/** Bounds the work of counting uses and finding examples. */
const MOST_TERMS = 10_000;
/** A longer run of words is a candidate only if a round of merging made it a unit. */
const MOST_PLAIN_WORDS = 4;
const MOST_WORDS = 8;
export const MOST_CHARACTERS = 24;
/** Where the list ends. Only tuned, like the numbers in score.ts. */
const LEAST_SCORE = 0.2;
/** In fewer words of distinct clauses than this, two uses are all the evidence to be had. */
const SMALL_CORPUS = 500_000;
/** Masking is slow, so a term that is in this many documents of each part takes its example from one. */
const DOCUMENTS_A_PART = 3;

export interface Candidate {
  term: string;
  words: string[];
  score: number;
  keyness: number;
  /** Those in which its distinct clauses were first met. */
  documents: number;
  /** For a common term, a part of the text that has it, and examples enough to choose from. */
  part?: number;
  /** The first round of merging that made it a unit. */
  round?: number;
}

export interface RankingOptions {
  minCount: number;
  generalRate: GeneralRate;
  /** The merged units, each with its round. */
  units: Map<string, number>;
  stopWords: Set<string>;
}

/** As in a merged unit, two non-Han words keep a space between them. */
const joinWords = (words: string[]) =>
  words.join(' ').replace(/(?<=\p{sc=Han}) | (?=\p{sc=Han})/gu, '');

/** The best candidates, the best first. A text that was segmented in several ways counts at its best. */
export function rankCandidates(clauses: DistinctClauses, options: RankingOptions): Candidate[] {
  const { words: stream, texts, partEnds } = clauses;
  const classes = clauses.classes();
  const barred = clauses.keepsNames ? ['function'] : ['function', 'number', 'person'];
  const counter = new SurroundingsCounter(clauses, classes);
  const keynessOf = wordKeyness(clauses, options.generalRate);
  const usable = Uint8Array.from(texts, (text, word) =>
    Number(word > BLANK && !barred.includes(classes[word]) && !options.stopWords.has(text)),
  );
  const leastCount = Math.min(options.minCount, stream.length < SMALL_CORPUS ? 2 : 4);

  const known = new Set(texts);
  const best = new Map<string, Candidate>();
  forEachNgram(stream, { leastCount, mostWords: MOST_WORDS, usable }, (ngram, places) => {
    const ids = [...stream.subarray(places[0], places[0] + ngram.length)];
    const words = ids.map((id) => texts[id]);
    const keyness = phraseKeyness(ids.map((id) => keynessOf[id]));
    const wordClasses = ids.map((id) => classes[id]);
    let score =
      shape(words, wordClasses) * cohesion(ngram, stream.length) * typicality(keyness, ids.length);
    // This spares the costly look at the surroundings, whose factors would have to exceed 50.
    if (score < LEAST_SCORE / 50) return;

    const term = joinWords(words);
    const round = options.units.get(term);
    if (term.length > MOST_CHARACTERS || !/\p{sc=Han}/u.test(term)) return;
    if (ids.length > MOST_PLAIN_WORDS && round === undefined) return;
    const surroundings = counter.around(places, ngram.length);
    score *= freedom(surroundings) * spread(surroundings);
    if (score < LEAST_SCORE || score <= (best.get(term)?.score ?? 0)) return;
    // However many documents have three characters, they may be a name if no two make a word here.
    const isOpaque = term.length === 3 && !known.has(term.slice(0, 2)) && !known.has(term.slice(1));
    const { documents } = surroundings;
    const isRare: IsRare = ({ start, end }) =>
      documents < MANY_DOCUMENTS || (isOpaque && end - start === 3);
    if (!clauses.keepsNames && namesIn(term, isRare).length > 0) return;
    const anyPlace = places[best.size % places.length];
    const isCommon = documents >= DOCUMENTS_A_PART * partEnds.length;
    const part = isCommon ? partEnds.findIndex((end) => anyPlace < end) : undefined;
    best.set(term, { term, words, score, keyness, documents, round, part });
  });
  return [...best.values()]
    .sort((a, b) => b.score - a.score || byCodePoint(a.term, b.term))
    .slice(0, MOST_TERMS);
}

function wordKeyness({ words, texts }: DistinctClauses, generalRate: GeneralRate): Float64Array {
  const counts = new Float64Array(texts.length);
  for (let at = 0; at < words.length; at++) counts[words[at]]++;
  return counts.map((count, word) => Math.log(count / words.length / generalRate(texts[word])));
}
