import { writeFileSync } from 'node:fs';
import { learnWordShapes } from '../shared/analysis/unknown-words.ts';
import { sum } from '../shared/base/arrays/columns.ts';
import { isHan } from '../shared/chinese/characters.ts';
import { parseFrequencies, type Frequencies } from '../shared/chinese/dictionary.ts';
import type { ScriptMarkers } from '../shared/input/evidence.ts';
import { LEXICON_FILE } from '../shared/products/missplits/lexicon.ts';
import { MODEL_FILE } from '../shared/products/missplits/model.ts';
import { encodeTable } from '../shared/store/table.ts';
import { readModel } from './missplit-model-file.ts';
import { packLexicon } from './pack-lexicon.ts';
import { JIEBA_DICTIONARIES, readCedict, type CedictEntry } from './published-dictionaries.ts';

/** Derives the segmenter's dictionaries and the default lexicon from the packages that hold them. */
export function writeDictionaries(folder: string): void {
  const cedict = readCedict();
  const [taiwan, mainland] = [JIEBA_DICTIONARIES.taiwan(), JIEBA_DICTIONARIES.mainland()];
  const bothScripts = parseFrequencies(JIEBA_DICTIONARIES.bothScripts());
  const lexicon = new Set(cedict.flatMap((entry) => [entry.traditional, entry.simplified]));
  const dictionaries = {
    traditional: mend(parseFrequencies(taiwan), bothScripts, cedict),
    simplified: parseFrequencies(mainland),
  };

  for (const [script, words] of Object.entries(dictionaries)) {
    const lines = [...words].map(([word, frequency]) => `${word} ${frequency}\n`);
    writeFileSync(`${folder}/${script}.txt`, lines.join(''));
    writeFileSync(
      `${folder}/${script}-shapes.json`,
      JSON.stringify(learnWordShapes(words, lexicon)),
    );
  }
  writeFileSync(`${folder}/lexicon.txt`, [...lexicon].filter(isHan).join('\n'));
  writeFileSync(`${folder}/scripts.json`, JSON.stringify(scriptMarkers(cedict)));
  writeFileSync(`${folder}/variants.json`, JSON.stringify(simplifiedForms(cedict)));
  const packed = encodeTable(packLexicon(taiwan, mainland, cedict));
  writeFileSync(`${folder}/${LEXICON_FILE}`, Buffer.concat(packed));
  writeFileSync(`${folder}/${MODEL_FILE}`, Buffer.concat(encodeTable(readModel())));
}

/**
 * The Taiwanese dictionary lacks whole classes of common words (這, 什麼, 任何), or gives them next
 * to no weight (部分). This adds the short words that both other sources know.
 */
function mend(taiwan: Frequencies, donor: Frequencies, cedict: CedictEntry[]): Frequencies {
  // Trusted less than the dictionary's own counts, since the donor counted mainland text.
  const scale = sum([...taiwan.values()]) / sum([...donor.values()]) / 3;
  const classifiers = new Set(
    cedict
      .filter((entry) => entry.english.some((sense) => /classifier/i.test(sense)))
      .map((entry) => entry.traditional),
  );
  // Taiwan's standard keeps a determiner and its classifier apart: 這 個, 三 次.
  const isCounted = (word: string) =>
    /^[一二三四五六七八九十兩這那哪每各某幾此多半該][^些]$/.test(word) && classifiers.has(word[1]);

  // Its dates and sums (九十六年, 壹元) would cut a longer number in two.
  const mended = new Map(
    [...taiwan].filter(
      ([word]) => !/^[一二三四五六七八九十壹貳參肆伍陸柒捌玖拾]+[年日元]$/.test(word),
    ),
  );
  for (const { traditional: word } of cedict) {
    const donated = donor.get(word) ?? 0;
    if (donated < 5 || word.length > 3 || !isHan(word) || isCounted(word)) continue;
    const expected = Math.ceil(donated * scale);
    if (expected > 10 * (taiwan.get(word) ?? 0)) mended.set(word, expected);
  }
  return mended;
}

/** The characters that only one script uses. */
function scriptMarkers(cedict: CedictEntry[]): ScriptMarkers {
  const used = (script: keyof ScriptMarkers) =>
    new Set(cedict.flatMap((entry) => [...entry[script]]));
  const [traditional, simplified] = [used('traditional'), used('simplified')];
  const only = (own: Set<string>, other: Set<string>) =>
    [...own].filter((character) => character.length === 1 && !other.has(character)).join('');
  return { traditional: only(traditional, simplified), simplified: only(simplified, traditional) };
}

/** The Simplified form of each character that has another. */
function simplifiedForms(cedict: CedictEntry[]): Record<string, string> {
  const differing = cedict.filter(({ traditional, simplified }) => traditional !== simplified);
  return Object.fromEntries(
    differing
      .filter((entry) => entry.traditional.length === 1)
      .map((entry) => [entry.traditional, entry.simplified]),
  );
}
