import { Option, type Command } from 'commander';
import { FORMATS } from '../shared/corpus/formats/names.ts';
import { PRODUCTS } from '../shared/products.ts';
import { savePiped } from './piped-inputs.ts';

// Flags only turn text into values. The job's schema checks them, as it does for every other way in.

export const list = (text: string) => text.split(',').map((item) => item.trim());
const another = (text: string, earlier: string[] = []) => [...earlier, text];
export const number = (text: string) =>
  text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text);

function bytes(text: string): number | string {
  const [, amount, unit] = /^(\d+(?:\.\d+)?)\s*([kmg])i?b?$/i.exec(text) ?? [];
  return unit
    ? Math.round(Number(amount) * (1 << (10 * ('kmg'.indexOf(unit.toLowerCase()) + 1))))
    : number(text);
}

export const addReadingOptions = (command: Command): Command =>
  command
    .optionsGroup('Reading:')
    .addOption(
      new Option('--segmented', 'words are already split (default: told from the text)').conflicts(
        'raw',
      ),
    )
    .option('--raw', 'the text needs segmenting')
    .option('--format <name>', `${FORMATS.join(', ')} (default: told from the file)`)
    .option('--encoding <name>', 'of files that are not Unicode, such as big5 or gb18030')
    .option('--where <field=value>', 'read only such records; may be repeated', another)
    .option('--fold', 'ignore width, case, and 台 against 臺')
    .option('--dedupe', 'count identical documents once')
    .option('--text-field <name>', 'the field of each record that holds its text')
    .option('--document <file|line>', 'what one document of a text file is')
    .option('--user-dictionary <file>', "words to keep whole, in jieba's format")
    .option('--hmm', "guess unknown words with jieba's HMM")
    .optionsGroup('Running:')
    .option('--workers <n>', 'tasks at once (default: one for each core)', number)
    .option(
      '--shard-size <bytes>',
      'text for each task, such as 8M (default: by corpus size)',
      bytes,
    )
    .option('--config <file>', 'a JSON job; flags override it');

export const addProductOptions = (command: Command): Command =>
  command
    .optionsGroup('Results:')
    .option('--out <dir>', 'the folder for the results')
    .option('--only <products>', `some of ${PRODUCTS.join(',')} (default: all)`, list)
    .option('--min-count <n>', 'leave out rarer pairs (default: 4)', number)
    .option('--seed <n>', 'for splits and samples (default: 0)', number)
    .option('--stop-words <file>', 'leave out the pairs and terms that have one of these words')
    .option('--vectors <file>', 'fastText word vectors (default: derived from the corpus)')
    .option('--reference <input>', 'a general corpus to tell domain terms by')
    .option('--glossary-names', 'keep personal names, dates and short numbers in the glossary')
    .optionsGroup('Combining measures:')
    .option(
      '--grid-preset <name>',
      "a row of the paper's Table 2, 1-1 to 2-4, or all (default: 1-2)",
    )
    .option('--grid-measures <names>', 'the measures to combine, such as mi,t', list)
    .option('--grid-step <x>', 'the step of each weight, from -1 to 1', number)
    .option('--grid-top <n>', 'how many top pairs a vector is scored on', number)
    .option('--grid-low-rank <m>', 'how many measures must rank a correct pair below 100', number)
    .option('--grid-pairs <paper|all>', 'paper: Han pairs with a one-character word (default)')
    .option('--grid-sample <fraction>', 'search a seeded sample; the paper took 0.0001', number)
    .option('--grid-labels <detector|lexicon>', 'what calls a pair mis-split (default: detector)')
    .option(
      '--lexicon <file>',
      'label by these words, not CC-CEDICT; implies --grid-labels lexicon',
    )
    .optionsGroup('Iterated merging:')
    .option('--iterate-measures <names>', 'ami, mi or both (default: ami)', list)
    .option('--iterate-controls', "also make each round's non-iterated control")
    .option('--iterate-rounds <n>', 'how many rounds (default: 10)', number)
    .option('--iterate-threshold <x>', 'merge at this score, not at the elbow', number);

export interface JobFlags extends Record<string, unknown> {
  raw?: boolean;
  config?: string;
}

/** The job that a command line asks for. */
export async function jobFrom(inputs: string[], { raw, config, ...flags }: JobFlags) {
  const { parseJob } = await import('../shared/job.ts');
  const configured =
    config === undefined ? {} : await (await import('./config.ts')).readConfig(config);
  const job = parseJob({
    ...configured,
    ...flags,
    ...(raw && { segmented: false }),
    ...(inputs.length > 0 && { inputs }),
  });
  return { ...job, inputs: await savePiped(job.inputs) };
}
