import { isUsualField } from '../records.ts';
import { extensionOf } from '../strays.ts';
import type { Format } from './names.ts';

const BY_EXTENSION: Record<string, Format> = {
  jsonl: 'jsonl',
  ndjson: 'jsonl',
  json: 'json',
  csv: 'csv',
  tsv: 'csv',
  conllu: 'conllu',
  vrt: 'vertical',
  vert: 'vertical',
};

/** A text file's format, by its extension or else by its first lines. */
export function detectFormat(name: string, sample: string): Format {
  const extension = extensionOf(name);
  const lines = sample
    .slice(0, 8192)
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  const mostly = (pattern: RegExp, some = lines) =>
    some.length > 0 && some.filter((line) => pattern.test(line)).length > 0.8 * some.length;

  if (Object.hasOwn(BY_EXTENSION, extension)) return BY_EXTENSION[extension];
  if (/^\s*(\{\s*"[^"\n]*"\s*:|\[\s*(\{\s*"|\[*\s*"[^"\n]*"\s*[,\]]))/.test(sample.slice(0, 2000)))
    return 'json';
  if (
    mostly(
      /^\d[\d.-]*(\t[^\t]+){7,9}$/,
      lines.filter((line) => !line.startsWith('#')),
    )
  )
    return 'conllu';
  // Only a header can tell a table from prose that has commas.
  const header = lines
    .slice(0, 3)
    .find((line) => line.split(/[,;\t]/).some((cell) => isUsualField(cell.replaceAll('"', ''))));
  if (header && /[,;\t]/.test(header) && /[a-z]/i.test(header) && !/[，。]/.test(header))
    return 'csv';
  if (lines.length > 2 && mostly(/^(<[/?]?[a-z].*>|\S{1,20}\t[A-Za-z][!-~]{0,24}(\t\S+){0,3})$/i))
    return 'vertical';
  return lines.some((line) => /^<(s|text|doc)[ >]/.test(line)) && mostly(/^(<.*>|\S{1,12}(\t.*)?)$/)
    ? 'vertical'
    : 'text';
}
