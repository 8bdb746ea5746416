// Rebuilds model.txt. usage: npx tsx training/missplits/train.ts, between two builds
import { mkdirSync } from 'node:fs';
import { writeModel } from '../../scripts/missplit-model-file.ts';
import { treebanks } from '../treebanks.ts';
import { CACHE } from '../workshop.ts';
import { trainer } from './training.ts';

mkdirSync(CACHE, { recursive: true });
writeModel(trainer()(Object.values(treebanks())));
