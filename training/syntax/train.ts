import { crc32 } from 'node:zlib';
import { writeSyntaxWeights } from '../../scripts/syntax-model.ts';
import { WordLexicon } from '../../scripts/word-lexicon.ts';
import { compileWordModel, readWordWeights } from '../../scripts/word-model.ts';
import { packProfiles, readListed } from '../../scripts/word-profiles.ts';
import { cutText } from '../../shared/analysis/words/cut-text.ts';
import { Cutter } from '../../shared/analysis/words/cutter.ts';
import { mix } from '../../shared/base/arrays/random.ts';
import { foldText } from '../../shared/chinese/fold.ts';
import { clausesOf, GENRES, isKeptAside, type Genre } from '../labelling/genres.ts';
import { readLabels } from '../labelling/labels.ts';
import { exampleOf, type Example } from './examples.ts';
import { fitSyntax, gsdExamples, withUsualTags } from './fit.ts';
import { learnClasses } from './word-classes.ts';

const FOLDS = 4;
/** The most characters that one genre gives to the word classes. */
const MOST_OF_A_GENRE = 5e6;
const genres = Object.keys(GENRES) as Genre[];

/** The distinct clauses of the documents that are not kept aside, as folded words. */
function* unlabelled(cutter: Cutter): Generator<string[]> {
  const seen = new Set<string>();
  for (const genre of genres) {
    let size = 0;
    for (const document of GENRES[genre]()) {
      if (isKeptAside(document) || size > MOST_OF_A_GENRE) continue;
      for (const { text } of clausesOf(document, genre)) {
        const folded = foldText(cutter.model.fold, text);
        if (seen.has(folded)) continue;
        seen.add(folded);
        size += folded.length;
        yield cutText(cutter, folded);
      }
    }
  }
}

/** The word classes follow the cutter's words, so it is trained first. */
export function retrainSyntax(): void {
  const cutter = new Cutter(compileWordModel(readWordWeights(), new WordLexicon()));
  const { fold } = cutter.model;
  const folds = Array.from({ length: FOLDS }, (): Example[] => []);
  for (const { passage, words } of genres.flatMap((genre) => readLabels(genre, 'train')))
    folds[(mix(crc32(passage.document)) >>> 0) % FOLDS].push(exampleOf(words, fold));
  const treebank = gsdExamples(folds.flat(), fold);
  treebank.forEach((example, i) => folds[Math.floor((i * FOLDS) / treebank.length)].push(example));

  const [classes, listed] = [learnClasses(unlabelled(cutter)), readListed(fold)];
  const weights = fitSyntax(folds, (some) => packProfiles(listed, withUsualTags(classes, some)));
  writeSyntaxWeights({ learned: withUsualTags(classes, folds.flat()), ...weights });
}
