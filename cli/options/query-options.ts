import { InvalidArgumentError, Option, type Command } from 'commander';

export function parseCount(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number, 1 or more.');
}

export const formatOption = (): Option =>
  new Option('--format <format>', 'how to print')
    .choices(['table', 'csv', 'json'])
    .default('table');

// The flags of a query only turn text into values, and pass on what is none. Its schema checks them.

function parseWindow(text: string): unknown {
  const [, left, right = left] = /^(\d+)(?:,\s*(\d+))?$/.exec(text) ?? [];
  return left ? { left: Number(left), right: Number(right) } : text;
}

export const addSideOption = (command: Command): Command =>
  command.option('--side <left|right>', 'where adjacent collocates stand (default: right)');

/** Where a word's collocates are looked for. */
export const addPlaceOptions = (command: Command): Command =>
  addSideOption(command).option(
    '--window <left,right>',
    'count all words this near, within the clause',
    parseWindow,
  );
