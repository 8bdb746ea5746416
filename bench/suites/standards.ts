import { percent } from '../../shared/base/text/wording.ts';
import { packagedModel } from '../../shared/products/missplits/model.ts';
import { recutters } from '../../training/missplits/segmenters.ts';
import { cutByTeacher } from '../../training/missplits/silver.ts';
import { ACCURACY_HEADINGS, accuracyFigures, pooled, scored } from '../accuracy.ts';
import { f1 } from '../classification.ts';
import { printHeading, printRow } from '../harness.ts';
import { heldOutTreebanks } from '../held-out.ts';
import { sinicaTreebank } from '../sinica.ts';

function cuttings() {
  const { own, ownHmm, taiwan, taiwanHmm, bothScriptsHmm } = recutters();
  return Object.entries({
    'dapei, HMM off': own,
    'dapei, HMM on': ownHmm,
    'jieba-zh-tw, HMM off': taiwan,
    'jieba-zh-tw, HMM on': taiwanHmm,
    "jieba's large dictionary, HMM on": bothScriptsHmm,
  });
}

/** The packaged model, on a standard that it was not trained on. */
export async function otherStandard(): Promise<void> {
  const bank = { name: 'Sinica', gold: sinicaTreebank(), model: packagedModel() };
  printHeading('Sinica Treebank, cut by', ...ACCURACY_HEADINGS);
  for (const [name, recut] of cuttings())
    printRow(name, ...accuracyFigures(await pooled([bank], recut)));
}

/** How far a segmenter of another standard agrees with the treebanks, and the detector where it does. */
export async function agreement(): Promise<void> {
  const banks = heldOutTreebanks();
  const taught = banks.map((bank) => ({
    ...bank,
    gold: cutByTeacher(
      bank.name,
      bank.gold.map((words) => words.join('')),
    ),
  }));
  printHeading('cut by', "F1 of spaCy's labels", 'agreed', ...ACCURACY_HEADINGS);
  for (const [name, recut] of cuttings().slice(0, 4)) {
    const [pairs, others] = [await pooled(banks, recut), await pooled(taught, recut)];
    const both = pairs.map((pair, i) => ({ ...pair, probability: Number(others[i].missplit) }));
    const agreed = pairs.filter(({ missplit }, i) => missplit === others[i].missplit);
    const teacherF1 = f1(
      scored(both, ({ probability }) => probability),
      1,
    );
    printRow(
      name,
      teacherF1.toFixed(3),
      percent(agreed.length / pairs.length),
      ...accuracyFigures(agreed),
    );
  }
}
