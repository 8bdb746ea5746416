import { extname } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { counted } from '../../shared/base/text/wording.ts';
import type { Sampling } from '../../shared/products/evaluation/sample.ts';
import { shellWord } from '../../shared/run/job-command.ts';
import { parseCount } from '../options/query-options.ts';
import { print, tell } from '../output/terminal.ts';
import { openForCommand } from '../runner/open-run.ts';

interface Flags extends Omit<Sampling, 'seed'> {
  seed?: number;
  out?: string;
}

function parseSeed(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 0xffff_ffff) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 0 to 4294967295.');
}

const extensionOf = (path: string) => extname(path).toLowerCase();

/** A spreadsheet program goes by the extension, so it must not promise some other format. */
function parseOut(path: string): string {
  if (['.xlsx', '.csv', '.txt', ''].includes(extensionOf(path))) return path;
  throw new InvalidArgumentError('A sheet is a workbook or CSV. End its name in .xlsx or .csv.');
}

export function addSheet(program: Command): void {
  program
    .command('sheet')
    .description('draw a blind sample of candidate terms, to be labelled in a spreadsheet')
    .argument('<dir>', 'the folder of a finished run')
    .option('--out <file>', 'a new .xlsx or .csv file (default: CSV on standard output)', parseOut)
    .option('--size <n>', 'candidates from each condition', parseCount, 50)
    .option('--top <n>', "draw from each condition's best n (default: from all)", parseCount)
    .option('--conditions <names>', 'such as ami-3,mi-control-3,glossary (default: all)', (text) =>
      text.split(',').map((name) => name.trim()),
    )
    .option('--seed <n>', "for the sample and its order (default: the run's)", parseSeed)
    .action(sheet);
}

async function sheet(dir: string, { out, ...sampling }: Flags): Promise<void> {
  const [run, sheets, { writeNewFiles }] = await Promise.all([
    openForCommand(dir),
    import('../../shared/products/evaluation/sheet.ts'),
    import('../output/new-files.ts'),
  ]);
  const drawn = await run.withResults((results) =>
    sheets.makeSheet(results, { seed: results.record.job.seed, ...sampling }),
  );
  if (out === undefined) print(sheets.sheetCsv(drawn).toString());
  else {
    const encode = extensionOf(out) === '.xlsx' ? sheets.sheetWorkbook : sheets.sheetCsv;
    await writeNewFiles([[out, [await encode(drawn)]]]);
  }
  tell(
    `${counted(drawn.rows.length, 'candidate')} from ${counted(drawn.conditions, 'condition')}. Give each labeller a copy.
Under "label", write domain, general or none. For none, write under "intended" the term that it should have been.
Then: dapei evaluate ${shellWord(dir)} SHEET...`,
  );
}
