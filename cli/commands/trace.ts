import type { Command } from 'commander';
import type { ModelChoice } from '../../shared/products/iterate/model.ts';
import type { Trace } from '../../shared/products/iterate/trace.ts';
import { addModelOptions } from '../options/model-options.ts';
import { openForCommand } from '../runner/open-run.ts';

export function addTrace(program: Command): void {
  const command = program
    .command('trace')
    .description('show the rounds and the parts that made a merged unit')
    .argument('<dir>', 'the folder of a finished run')
    .argument('<unit>', 'a unit of any round')
    .action(trace);
  addModelOptions(command);
}

async function trace(dir: string, unit: string, choice: ModelChoice): Promise<void> {
  const traced = await (await openForCommand(dir)).trace(unit, choice);
  const { printTable } = await import('../output/print-table.ts');
  printTable(['unit', 'round', 'score', 'count'], rowsOf(traced, ''), 1);
}

const rowsOf = ({ unit, round, score, count, parts }: Trace, indent: string): string[][] => [
  [indent + unit, String(round ?? ''), score?.toFixed(4) ?? '', String(count ?? '')],
  ...parts.flatMap((part) => rowsOf(part, `${indent}  `)),
];
