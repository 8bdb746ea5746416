import type { Command } from 'commander';
import { counted, grouped } from '../../shared/base/text/wording.ts';
import type { Options } from '../../shared/query/options.ts';
import { number } from '../options/flag-values.ts';
import { formatOption } from '../options/query-options.ts';
import { didYouMean, printData, type OutputFormat } from '../output/query-output.ts';
import { tell } from '../output/terminal.ts';
import { openForCommand } from '../runner/open-run.ts';

export function addConcordance(program: Command): void {
  program
    .command('concordance')
    .description('show a phrase in context, however it was segmented')
    .argument('<dir>', 'the folder of a finished run')
    .argument('<phrase...>', 'a word, part of one, or several')
    .option('--sort <document|left|right>', 'what to sort the lines by (default: document)')
    .option('--top <n>', 'how many lines, or all (default: 50, or the whole sample)', number)
    .option('--sample <n>', 'draw this many lines at random', number)
    .option('--seed <n>', 'for the sample', number)
    .option('--context <n>', 'characters on either side (default: 20)', number)
    .addOption(formatOption())
    .action(show);
}

async function show(
  dir: string,
  words: string[],
  { format, ...options }: Options<'concordance'> & { format: OutputFormat },
) {
  const phrase = words.join(' ');
  const run = await openForCommand(dir);
  const { total, lines } = await run.concordance(phrase, options);
  const rows = lines.map(({ document, left, match, right }) => [document, left, match, right]);
  if (!(await printData(format, ['document', 'left', 'match', 'right'], rows)) && total > 0) {
    (await import('../output/print-table.ts')).printAligned(rows, [
      'left',
      'right',
      'left',
      'left',
    ]);
  }
  if (total === 0)
    tell(`${phrase} does not occur in this corpus.${didYouMean(await run.suggest(phrase))}`);
  else if (lines.length < total)
    tell(`${grouped(lines.length)} of ${counted(total, 'occurrence')}. --top all shows every one.`);
}
