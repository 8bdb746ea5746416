import { WordLexicon } from '../../scripts/word-lexicon.ts';
import { writeWordWeights } from '../../scripts/word-model.ts';
import { labelledExamples, treebankExamples, trialExamples } from './examples.ts';
import { trainWords } from './train-words.ts';

export function retrainWords(): void {
  const examples = [...labelledExamples(), ...treebankExamples(), ...trialExamples()];
  writeWordWeights(trainWords(examples, new WordLexicon()));
}
