import { mapConcurrently } from '../../shared/base/concurrently.ts';
import { counted } from '../../shared/base/text/wording.ts';
import { findFile, readWordList } from '../../shared/input/word-list.ts';
import { conditionsOf } from '../../shared/products/evaluation/conditions.ts';
import { evaluate, type Evaluation } from '../../shared/products/evaluation/evaluate.ts';
import { readLabelling } from '../../shared/products/evaluation/labels.ts';
import type { Share } from '../../shared/products/evaluation/metrics.ts';
import { evaluationFiles } from '../../shared/products/evaluation/results.ts';
import {
  rankingInFile,
  rankingsOf,
  scoreAgainst,
} from '../../shared/products/evaluation/term-list.ts';
import type { Results } from '../../shared/products/results.ts';
import { anyStore as store } from '../../shared/store/any-store.ts';
import { openForCommand } from '../runner/open-run.ts';
import { writeNewFiles } from './new-files.ts';
import { printTable } from './print-table.ts';
import { print, printJson, tell } from './terminal.ts';

export interface EvaluationFlags {
  json?: boolean;
  out?: string;
  terms?: string;
  ranking?: string[];
  top?: number;
}

const shown = (value: number | undefined) => value?.toFixed(3) ?? '-';
const interval = (share: Share | undefined) =>
  share ? `${shown(share.value)} (${shown(share.low)}-${shown(share.high)})` : '-';

/** An undefined figure is null, so that every row has the same fields. */
const printFigures = (value: unknown) =>
  printJson(JSON.stringify(value, (_, one: unknown) => one ?? null, 2));

export async function printBySheets(dir: string, paths: string[], { json, out }: EvaluationFlags) {
  const run = await openForCommand(dir);
  const { sheets, evaluation } = await run.withResults(async (results) => {
    const conditions = conditionsOf(results);
    const { fold } = results.record.job;
    const read = await mapConcurrently([...new Set(paths)], (path) =>
      readLabelling(store, path, fold),
    );
    return { sheets: read, evaluation: await evaluate(conditions, read) };
  });
  if (out !== undefined) {
    const files = Object.entries(await evaluationFiles(evaluation));
    await writeNewFiles(files.map(([name, chunks]) => [`${out}/${name}`, chunks]));
    tell(`${out} holds ${files.map(([name]) => name).join(', ')}.`);
  }
  for (const { location, unlabelled } of sheets)
    if (unlabelled > 0) tell(`Note: ${location} has ${counted(unlabelled, 'row')} with no label.`);
  if (evaluation.strays > 0)
    tell(`Note: no condition holds ${counted(evaluation.strays, 'labelled candidate')}.`);
  (json ? printFigures : printEvaluation)(evaluation);
}

function printEvaluation({ scores, agreement: { alpha, pairs } }: Evaluation): void {
  printTable(
    [
      'condition',
      'labelled',
      'LRAP domain',
      'LRAP general',
      'distance',
      'precision domain',
      'precision general',
    ],
    scores.map(({ condition, labelled, domain, general, distance }) => [
      condition,
      labelled,
      ...[domain.lrap, general.lrap, distance].map(shown),
      ...[domain.precision, general.precision].map(interval),
    ]),
    1,
  );
  if (pairs.length === 0) return;
  print(`\nAgreement: Krippendorff's alpha ${shown(alpha)}\n`);
  printTable(
    ['sheet', 'sheet', 'shared', 'agreed', "Cohen's kappa"],
    pairs.map(({ sheets, shared, agreed, kappa }) => [...sheets, shared, agreed, shown(kappa)]),
    2,
  );
}

async function scoreByList(
  list: string,
  { ranking = [], top = 1000 }: EvaluationFlags,
  run?: Results,
) {
  const fold = run?.record.job.fold;
  const terms = await readWordList(store, { ...(await findFile(store, list)), fold });
  const conditions = [
    ...(run ? rankingsOf(run) : []),
    ...ranking.map((path) => rankingInFile(store, path, fold)),
  ];
  const scores = [];
  for (const condition of conditions) scores.push(await scoreAgainst(condition, terms, top));
  return { terms: terms.size, scores };
}

export async function printByList(
  dir: string | undefined,
  list: string,
  flags: EvaluationFlags,
): Promise<void> {
  const score = (run?: Results) => scoreByList(list, flags, run);
  const { terms, scores } = await (dir === undefined
    ? score()
    : (await openForCommand(dir)).withResults(score));
  if (flags.json) return printFigures({ terms, scores });
  printTable(
    ['condition', 'ranked', 'hits', 'precision', 'recall', 'LRAP'],
    scores.map(({ condition, ranked, hits, precision, recall, lrap }) => [
      condition,
      ranked,
      hits,
      interval(precision),
      shown(recall),
      shown(lrap),
    ]),
    1,
  );
}
