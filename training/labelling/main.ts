// usage: tsx training/labelling/main.ts check|accept BATCH...
//        tsx training/labelling/main.ts draw ROUND FIRST-NUMBER LEAST-SURE RANDOM FOLDER [FOLDER...]

import { Cutter } from '../../shared/analysis/words/cutter.ts';
import { readWordModel } from '../../shared/analysis/words/model.ts';
import { readAnswers } from './batch.ts';
import { drawRound } from './draw.ts';
import { addLabels, type Labelled } from './labels.ts';

const [command, ...names] = process.argv.slice(2);
const readBatches = () => names.map((name) => readAnswers(name.replace(/\.json$/, '')));
if (command === 'check') {
  for (const { faults } of readBatches()) for (const fault of faults) console.log(fault);
} else if (command === 'accept') {
  const batches = readBatches();
  const files = new Map(batches.map(({ genre, part }) => [`${genre} ${part}`, { genre, part }]));
  for (const { genre, part } of files.values()) {
    const labelled: Labelled[] = batches
      .filter((batch) => batch.genre === genre && batch.part === part)
      .flatMap((batch) => batch.labelled);
    if (labelled.length > 0) addLabels(genre, part, labelled);
  }
} else if (command === 'draw' && names.length > 4) {
  const [first, unsure, random] = names.slice(1, 4).map(Number);
  drawRound(
    { name: names[0], first, unsure, random, folders: names.slice(4) },
    new Cutter(readWordModel()),
  );
} else
  throw new Error('Say check or accept, and name the batches; or draw, and describe the round.');
