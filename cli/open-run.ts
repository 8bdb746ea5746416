import { findFile, readWordList } from '../shared/corpus/word-list.ts';
import { InputError } from '../shared/errors.ts';
import { readGlossary, type GlossaryEntry } from '../shared/glossary/entries.ts';
import { loadModel, type Model } from '../shared/iterate/model.ts';
import { traceUnit, type Trace } from '../shared/iterate/trace.ts';
import { collocatesOf, type CollocateList } from '../shared/query/collocates.ts';
import { compareRuns, type Difference } from '../shared/query/compare.ts';
import { concordance, type ConcordanceLine } from '../shared/query/concordance.ts';
import type { Collocate } from '../shared/query/judging.ts';
import {
  checkOptions,
  isText,
  wrongValue,
  type Naming,
  type Options,
} from '../shared/query/options.ts';
import { scoredPairsOf, type ScoredPair } from '../shared/query/score-pairs.ts';
import { suggestWords } from '../shared/query/suggestions.ts';
import { RunFolder, type RunRecord } from '../shared/run-folder.ts';
import { anyStore } from '../shared/store/any-store.ts';
import { spelt } from '../shared/text/characters.ts';
import { readNetworks, type Network } from '../shared/vectors/network.ts';

/** A query's word as the run would have read it. */
function wordFor({ record }: RunFolder, word: unknown, name = 'The word'): string {
  const read = isText(word) ? spelt(word, record.job) : '';
  if (read === '') throw wrongValue(name, 'text with a visible character', word);
  return read;
}

/** The results of a finished run, as the library and the commands query them. */
export class Run {
  private constructor(
    private readonly folder: RunFolder,
    private readonly nameOf?: Naming,
  ) {}

  static async open(location: string, nameOf?: Naming): Promise<Run> {
    if (!isText(location) || location === '')
      throw wrongValue('The folder', 'the path of a finished run', location);
    return new Run(await RunFolder.open(anyStore, location), nameOf);
  }

  /** What `run.json` holds: the job, the totals and the summary. */
  get record(): RunRecord {
    return this.folder.record;
  }

  /** The rows of `pairs.csv`. */
  async pairs(): Promise<ScoredPair[]> {
    const table = await this.folder.pairTable();
    return scoredPairsOf(table.select(table.rowsWithout(await this.folder.stopWords())));
  }

  /** A word's collocates, the best first. Mis-splits are left out unless `missplits` is set. */
  async collocates(word: string, options?: Options<'collocates'>): Promise<Collocate[]> {
    return (await this.collocateList(word, options)).collocates;
  }

  /** A phrase in context, however it was segmented, and how often it occurs in all. */
  async concordance(
    phrase: string,
    options?: Options<'concordance'>,
  ): Promise<{ total: number; lines: ConcordanceLine[] }> {
    const checked = checkOptions('concordance', options, this.nameOf);
    const run = this.folder;
    return concordance(
      run.textParts(),
      wordFor(run, phrase, 'The phrase'),
      checked,
      run.record.job.fold,
    );
  }

  /** The rows of `glossary.csv`. */
  glossary(): Promise<GlossaryEntry[]> {
    return readGlossary(this.folder);
  }

  /** What sets this run apart from another: terms, or all `pairs`, or a `word`'s collocates. Its own come first. */
  async compare(other: Run, options?: Options<'compare'>): Promise<Difference[]> {
    if (!(other instanceof Run)) throw wrongValue('The other run', 'what openRun() gives', other);
    const checked = checkOptions('compare', options, this.nameOf);
    const { word, side, window } = checked;
    if (word !== undefined) wordFor(this.folder, word);
    else if (side ?? window)
      throw new InputError('A side or a window is that of a word. Give the word too.');
    return compareRuns([this.folder, other.folder], checked);
  }

  /** How similar a word's strongest collocates are. */
  async network(word: string, options?: Options<'network'>): Promise<Network> {
    const { side = 'right' } = checkOptions('network', options, this.nameOf);
    const run = this.folder;
    const node = wordFor(run, word);
    const found = (await readNetworks(run)).of(node, side);
    if (found) return found;
    throw new InputError(
      `No word stands to the ${side} of ${word} ${run.record.job.minCount} times or more. Try another word or --side.`,
    );
  }

  /** The rounds and the parts that made a merged unit. */
  async trace(unit: string, options?: Options<'merges'>): Promise<Trace> {
    const choice = checkOptions('merges', options, this.nameOf);
    const run = this.folder;
    return traceUnit(anyStore, run, wordFor(run, unit, 'The unit'), choice);
  }

  /** Words of the corpus that are spelt nearly like this one. */
  async suggest(word: string): Promise<string[]> {
    const run = this.folder;
    return suggestWords(await run.pairTable(), wordFor(run, word));
  }

  /** @internal The collocates, and how many were left out. */
  async collocateList(word: string, options?: Options<'collocates'>): Promise<CollocateList> {
    const checked = checkOptions('collocates', options, this.nameOf);
    const run = this.folder;
    const listed = checked.stopWords ?? (await run.stopWords());
    const stopWords = listed.map((one) => spelt(one, run.record.job));
    return collocatesOf(run, wordFor(run, word), { ...checked, stopWords });
  }

  /** @internal The merges, to apply to new text. */
  async model(options?: Options<'merges'>): Promise<Model> {
    const choice = checkOptions('merges', options, this.nameOf);
    return loadModel(this.folder, choice);
  }

  /** @internal A file of words, read as the run would have read it. */
  async wordList(path: string): Promise<Set<string>> {
    const { encoding, fold } = this.record.job;
    return readWordList(anyStore, { ...(await findFile(anyStore, path)), encoding, fold });
  }
}
