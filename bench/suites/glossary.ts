import { readFileSync, rmSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { identity } from '../../shared/base/arrays/columns.ts';
import { sortDescending } from '../../shared/base/arrays/radix-sort.ts';
import { stringReader } from '../../shared/base/text/strings.ts';
import { percent } from '../../shared/base/text/wording.ts';
import { MEASURE_NAMES } from '../../shared/counts/measures/pair-measures.ts';
import { conditionsOf } from '../../shared/products/evaluation/conditions.ts';
import { shareOf } from '../../shared/products/evaluation/metrics.ts';
import { drawSample } from '../../shared/products/evaluation/sample.ts';
import { readGlossary } from '../../shared/products/glossary/entries.ts';
import { readUnits } from '../../shared/products/iterate/unit-tables.ts';
import { LoadedResults } from '../../shared/query/loaded-results.ts';
import { cached, CACHE, JUDGMENTS, MATERIAL, time } from '../../training/workshop.ts';
import { dapei, OUT, peer, printHeading, printRow, race, shown, times } from '../harness.ts';
import { segmentedJudgments } from '../inputs.ts';

const TOP = 1000;
const linesOf = (path: string) => readFileSync(path, 'utf8').trim().split('\n');

async function runOn(name: string, ...args: string[]): Promise<LoadedResults> {
  const out = `${CACHE}/${name}`;
  rmSync(out, { recursive: true, force: true });
  time(dapei('run', ...args, '--only', 'glossary', '--out', out));
  return LoadedResults.open(out);
}

type Rankings = [name: string, terms: string[]][];

function text2vecRankings(path: string): Rankings {
  const table = cached('text2vec.tsv', (out) =>
    time(peer('Rscript', 'text2vec_iterate.R', path, out)),
  );
  const rows = parse<Record<string, string>>(readFileSync(table), {
    columns: true,
    delimiter: '\t',
  });
  return ['n_ij', 'pmi', 'lfmd', 'gensim', 'llr'].map((column) => [
    column,
    rows
      .toSorted((a, b) => Number(b[column]) - Number(a[column]))
      .map(({ prefix, suffix }) => (prefix + suffix).replaceAll('_', '')),
  ]);
}

/** Each condition as the paper ranks it, and by count, which finds more terms. */
async function paperRankings(run: LoadedResults): Promise<Record<'byScore' | 'byCount', Rankings>> {
  const [byScore, byCount]: Rankings[] = [[], []];
  for (const { name, path } of conditionsOf(run).filter(({ setting }) => setting)) {
    const rows = await readUnits(run, path as string);
    byScore.push([name, rows.map(({ unit }) => unit)]);
    byCount.push([name, rows.sort((a, b) => b.count - a.count).map(({ unit }) => unit)]);
  }
  return { byScore, byCount };
}

/** The plainest rival: `pairs.csv`, with only Han words of two characters or more, by each column. */
function pairRankings(run: LoadedResults): Rankings {
  const rows = parse<Record<string, string>>(readFileSync(`${run.location}/pairs.csv`), {
    columns: true,
    bom: true,
  }).filter(({ left, right }) => [left, right].every((word) => /^\p{sc=Han}{2,}$/u.test(word)));
  return ['count', ...MEASURE_NAMES].map((column) => [
    column,
    rows
      .toSorted((a, b) => Number(b[column]) - Number(a[column]))
      .map(({ left, right }) => left + right),
  ]);
}

/** The words of three characters or more by count, taken in turn with each ranking of pairs. */
async function withLongWords(run: LoadedResults, rankings: Rankings): Promise<Rankings> {
  const { vocabulary } = await run.pairTable();
  const words = Array.from(
    sortDescending(identity(vocabulary.counts.length), Float64Array.from(vocabulary.counts)),
    stringReader(vocabulary),
  ).filter((word) => /^\p{sc=Han}{3,}$/u.test(word));
  return [
    ['words alone', words],
    ...rankings.map(([name, pairs]): Rankings[number] => [
      `words and ${name}`,
      pairs.slice(0, TOP).flatMap((pair, i) => [pair, words[i]]),
    ]),
    ...rankings,
  ];
}

function printHits(what: string, terms: string[], rivals: Record<string, Rankings>): void {
  const known = new Set(linesOf(`${MATERIAL}/gold/statute-terms.txt`));
  const hitsOf = (all: string[]) =>
    [...new Set(all)].slice(0, TOP).filter((term) => known.has(term)).length;
  const ours = hitsOf(terms);
  printHeading(`statute terms in the first ${TOP} ${what}`, 'found', 'the glossary has');
  printRow('glossary', ours, '');
  for (const [title, rankings] of Object.entries(rivals)) {
    const [best] = rankings
      .map(([name, ranked]) => ({ name, hits: hitsOf(ranked) }))
      .sort((a, b) => b.hits - a.hits);
    printRow(`${title} (${best.name})`, best.hits, times(ours / best.hits));
  }
}

const multiWordTerms = async (run: LoadedResults) =>
  (await readGlossary(run)).filter(({ words }) => words.length > 1).map(({ term }) => term);

let raw: Promise<LoadedResults> | undefined;
const rawRun = () => (raw ??= runOn('glossary-raw', JUDGMENTS));

/** An affixed term such as 保險人 is one word, so entries are also counted by their length. */
export async function glossaryTerms(): Promise<void> {
  const run = await rawRun();
  const pairs = pairRankings(run);
  printHits('multi-word entries', await multiWordTerms(run), {
    'pairs of Han words of two characters or more, by the best measure': pairs,
  });
  const long = (await readGlossary(run)).map(({ term }) => term).filter((term) => term.length > 2);
  printHits('entries of three characters or more', long, {
    'those pairs, long words by count, or both in turn': await withLongWords(run, pairs),
  });
}

export async function glossaryRivals(): Promise<void> {
  const path = segmentedJudgments();
  const paper = await paperRankings(
    await runOn('forty', path, '--segmented', '--iterate-measures', 'ami,mi', '--iterate-controls'),
  );
  printHits('multi-word entries', await multiWordTerms(await rawRun()), {
    "text2vec's best ordering": text2vecRankings(path),
    "the best of the paper's conditions": paper.byScore,
    'the best of those, ordered by count': paper.byCount,
  });
}

export async function glossaryLabels(): Promise<void> {
  const rows = linesOf('bench/labels/judgment-terms.tsv').map((line) => line.split('\t'));
  const labels = new Map(rows.map(([term, label]) => [term, label]));
  const entries = await readGlossary(await rawRun());
  const samples = {
    'top 200': entries.slice(0, 200),
    '200 of the top 2,000': drawSample(entries, { seed: 1, size: 200, top: 2000 }),
  };
  printHeading('raw judgments, model-labelled', 'labelled', 'well-formed', '95% interval');
  for (const [name, sample] of Object.entries(samples)) {
    const given = sample.flatMap(({ term }) => labels.get(term) ?? []);
    const share = shareOf(given.filter((label) => label === '1').length, given.length);
    if (!share) throw new Error(`No entry of the ${name} has a label.`);
    printRow(
      name,
      given.length,
      percent(share.value),
      `${percent(share.low)} to ${percent(share.high)}`,
    );
  }
}

export function wholeRun(): void {
  printHeading('every product, from raw text', 'dapei');
  printRow('judgments', shown(race([dapei('run', JUDGMENTS, '--out', OUT)], 3)[0]));
}
