export type Script = 'traditional' | 'simplified';
export type Frequencies = Map<string, number>;

/** Reads a packaged dictionary in jieba's format: a word, its frequency and perhaps a tag, a line. */
export function parseFrequencies(text: string): Frequencies {
  const frequencies: Frequencies = new Map();
  for (const [, word, frequency] of text.matchAll(/^(\S+) (\d+)/gm)) {
    frequencies.set(word, Number(frequency));
  }
  return frequencies;
}
