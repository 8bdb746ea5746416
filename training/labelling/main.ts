// usage: tsx training/labelling/main.ts check|accept BATCH...

import { readAnswers } from './batch.ts';
import { addLabels, type Labelled } from './labels.ts';

const [command, ...names] = process.argv.slice(2);
const batches = names.map((name) => readAnswers(name.replace(/\.json$/, '')));
if (command === 'check') {
  for (const { faults } of batches) for (const fault of faults) console.log(fault);
} else if (command === 'accept') {
  const files = new Map(batches.map(({ genre, part }) => [`${genre} ${part}`, { genre, part }]));
  for (const { genre, part } of files.values()) {
    const labelled: Labelled[] = batches
      .filter((batch) => batch.genre === genre && batch.part === part)
      .flatMap((batch) => batch.labelled);
    if (labelled.length > 0) addLabels(genre, part, labelled);
  }
} else throw new Error('Say check or accept, and name the batches.');
