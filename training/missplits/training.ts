import { range } from '../../shared/base/arrays/columns.ts';
import type { Model } from '../../shared/products/missplits/model.ts';
import type { Sentences } from '../treebanks.ts';
import { joinDates } from './dates.ts';
import { cutExamples, rowExamples } from './examples.ts';
import { fit, labelledBy, randomWeights, type Example } from './fit.ts';
import { reconcile } from './reconcile.ts';
import { renamePeople } from './rename.ts';
import { recutters, type RecutterName } from './segmenters.ts';
import { silverCorpus, toSimplified, type SilverName } from './silver.ts';
import { Study } from './study.ts';

/** Each large corpus is cut in several ways, and used in whole or in part to vary its size.
 * Every second cutting has made-up names, and the others have whole dates. */
const SILVER: Record<SilverName, [RecutterName, share: number][]> = {
  forum: [
    ['own', 1],
    ['bothScriptsHmm', 1],
    ['mainlandHmm', 0.3],
    ['damaged', 0.3],
    ['taiwanHmm', 0.05],
    ['taiwan', 0.05],
  ],
  statutes: [
    ['taiwan', 1],
    ['damagedHmm', 0.3],
    ['own', 0.1],
  ],
  judgments: [
    ['own', 1],
    ['own', 0.15],
    ['taiwanHmm', 0.3],
    ['icu', 0.05],
  ],
};
/** One network's verdicts on rare pairs vary with its seed, so the last one learns from several. */
const COMMITTEE = 4;
const SILVER_CUTS = 36_000;
const SILVER_ROWS = 2000;
/** Examples from each cutting of a treebank, as a share of its words. */
const GOLD_CUTS = 0.6;

export function silverTruth(name: SilverName): Sentences {
  const taught = silverCorpus(name);
  const own = recutters().own(taught);
  return taught.map((words, i) => reconcile(words, own[i]));
}

function silverStudies(): Study[] {
  return Object.entries(SILVER).flatMap(([name, cuttings]) => {
    const truth = silverTruth(name as SilverName);
    return cuttings.map(([recutter, share], i) => {
      const text = truth.slice(-Math.floor(share * truth.length));
      const part = i % 2 === 1 ? renamePeople(text) : joinDates(text);
      return new Study(part, recutters()[recutter](part));
    });
  });
}

/** A treebank as each segmenter cuts it, in Simplified too, and with no errors at all. */
function goldStudies(gold: Sentences): Study[] {
  const { mainland, mainlandHmm, damagedMainland, ...others } = recutters();
  const simplified = gold.map((words) => words.map(toSimplified));
  return [
    ...[mainland, mainlandHmm, ...Object.values(others)].map((cut) => new Study(gold, cut(gold))),
    ...[mainland, mainlandHmm, damagedMainland].map(
      (cut) => new Study(simplified, cut(simplified)),
    ),
    ...[gold, simplified].map((truth) => new Study(truth, truth)),
  ];
}

const rowsUsedBy = (examples: Example[]) =>
  1 + examples.reduce((most, { rows }) => Math.max(most, ...rows), 0);

/** Learns from the large corpora once, and returns what finishes a model on some treebanks. */
export function trainer(): (treebanks: Sentences[]) => Model {
  const silver = silverStudies();
  const silverCuts = silver.flatMap((study) => cutExamples(study, SILVER_CUTS));
  const bases = range(COMMITTEE).map((seed) => {
    const start = randomWeights(rowsUsedBy(silverCuts), seed);
    return fit(start, silverCuts, { epochs: 2, rate: 0.015, decay: 3e-5, seed });
  });

  return (treebanks) => {
    const gold = treebanks.flatMap(goldStudies);
    const goldCuts = gold.flatMap((study) => cutExamples(study, GOLD_CUTS * study.table.words));
    const committee = bases.map((base, seed) => {
      const mixed = [...silverCuts.filter((_, i) => i % 2 === seed % 2), ...goldCuts];
      return fit(base, mixed, { epochs: 3, rate: 0.02, decay: 7e-5, seed });
    });
    const lessons = labelledBy(committee, [...silverCuts, ...goldCuts]);
    const cuts = fit(committee[0], lessons, { epochs: 3, rate: 0.03, decay: 5e-6 });
    const rows = [...silver, ...gold].flatMap((study) => rowExamples(study, cuts, SILVER_ROWS));
    return { cuts, pairs: fitRows(rows) };
  };
}

export const fitRows = (rows: Example[]) =>
  fit(randomWeights(rowsUsedBy(rows)), rows, { epochs: 10, rate: 0.01, decay: 1e-4 });
