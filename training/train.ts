// Retrains the analyser from the labels. usage: npm run train, then npm run build

import { retrainDetector } from './missplits/train.ts';
import { retrainSyntax } from './syntax/train.ts';
import { retrainWords } from './words/train.ts';

retrainWords();
retrainSyntax();
retrainDetector();
