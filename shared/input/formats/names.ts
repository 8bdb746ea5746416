/** What `--format` can name. */
export const FORMATS = ['text', 'jsonl', 'json', 'csv', 'parquet', 'conllu', 'vertical'] as const;
export type Format = (typeof FORMATS)[number];

/** The WHATWG name of an encoding, or undefined if it has none. */
export function encodingNamed(label: string): string | undefined {
  try {
    return new TextDecoder(
      { cp950: 'big5', cp936: 'gbk', utf16: 'utf-16' }[label.toLowerCase()] ?? label,
    ).encoding;
  } catch {
    return undefined;
  }
}
