// Retrains the analyser from the labels. usage: npm run train, then npm run build

import { retrainWords } from './words/train.ts';

retrainWords();
