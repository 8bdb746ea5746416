import { Option, type Command } from 'commander';
import { InputError } from '../../shared/base/errors.ts';
import { parseCount } from '../options/query-options.ts';
import type { EvaluationFlags } from '../output/print-evaluation.ts';

export function addEvaluate(program: Command): void {
  program
    .command('evaluate')
    .description("score a run's conditions by labelled sheets, or any ranking by a term list")
    .argument('[dir]', 'the folder of a finished run')
    .argument('[sheet...]', 'one for each labeller, as CSV or .xlsx')
    .option('--json', 'print JSON')
    .optionsGroup('By sheets:')
    .addOption(new Option('--out <dir>', 'also write the tables and figures').conflicts('terms'))
    .optionsGroup('By a term list:')
    .option('--terms <file>', 'known terms, one a line')
    .option('--ranking <file...>', "other tools' rankings, the best term first")
    .option('--top <n>', 'how many terms of each ranking count (default: 1000)', parseCount)
    .action(evaluate);
}

async function evaluate(dir: string | undefined, sheets: string[], flags: EvaluationFlags) {
  const { printByList, printBySheets } = await import('../output/print-evaluation.ts');
  const { terms, ranking, top } = flags;
  if (terms !== undefined && sheets.length === 0 && (dir ?? ranking))
    return printByList(dir, terms, flags);
  if (dir !== undefined && sheets.length > 0 && (terms ?? ranking ?? top) === undefined)
    return printBySheets(dir, sheets, flags);
  throw new InputError(
    'Give labelled sheets (dapei evaluate DIR SHEET...), or else a term list (dapei evaluate DIR --terms FILE, or --terms FILE --ranking FILE).',
  );
}
