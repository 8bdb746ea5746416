import { InputError } from '../../base/errors.ts';
import type { Condition, Ranked, Setting } from './conditions.ts';
import { LABELS, type Judgment, type Label, type Labelling } from './labels.ts';
import {
  cohensKappa,
  krippendorffsAlpha,
  levenshtein,
  lrap,
  mean,
  shareOf,
  type Share,
} from './metrics.ts';
import { describeSampling, drawSample, idOf, maskedIdOf, type Sampling } from './sample.ts';

export interface Quality {
  lrap?: number;
  precision?: Share;
}

export interface ConditionScore {
  condition: string;
  setting?: Setting;
  labelled: number;
  /** With `domain` as relevant. */
  domain: Quality;
  /** With `domain` and `general` as relevant. */
  general: Quality;
  /** The mean edit distance from a `none` to its intended term. */
  distance?: number;
}

export interface Agreement {
  /** Krippendorff's, over all the labellers. */
  alpha?: number;
  pairs: { sheets: [string, string]; shared: number; agreed: number; kappa?: number }[];
}

export interface Evaluation {
  scores: ConditionScore[];
  agreement: Agreement;
  /** How many labelled candidates no condition holds. */
  strays: number;
}

/** The sheets, with each masked candidate under the id of its text. */
async function unmasked(conditions: Condition[], sheets: Labelling[]): Promise<Labelling[]> {
  const given = sheets.flatMap(({ judgments }) => [...judgments.keys()]);
  const masked = new Set(given.filter((id) => id.startsWith('m-')));
  const ids = new Map<string, string>();
  for (const condition of conditions) {
    if (ids.size === masked.size) break;
    for (const [place, { term }] of (await condition.ranking()).entries()) {
      const id = maskedIdOf(condition.name, place);
      if (masked.has(id)) ids.set(id, idOf(term));
    }
  }
  return sheets.map((sheet) => ({
    ...sheet,
    judgments: new Map(Array.from(sheet.judgments, ([id, one]) => [ids.get(id) ?? id, one])),
  }));
}

export async function evaluate(conditions: Condition[], given: Labelling[]): Promise<Evaluation> {
  const sheets = await unmasked(conditions, given);
  const judged = new Map<string, Judgment[]>();
  const samplings = new Map<string, Sampling | undefined>();
  for (const [id, judgment] of sheets.flatMap(({ judgments }) => [...judgments])) {
    judged.set(id, [...(judged.get(id) ?? []), judgment]);
    samplings.set(judgment.sampling ? describeSampling(judgment.sampling) : '', judgment.sampling);
  }

  const strays = new Map(judged);
  const scores: ConditionScore[] = [];
  for (const condition of conditions) {
    const { name, setting } = condition;
    const ranking = await condition.ranking();
    for (const { term } of ranking) strays.delete(idOf(term));
    // Candidates that were drawn for other conditions would bias this one's sample.
    const sample = [...samplings.values()].flatMap((sampling) => {
      if (!sampling) return ranking;
      return (sampling.conditions?.includes(name) ?? true) ? drawSample(ranking, sampling) : [];
    });
    const labelled = [...new Set(sample)].flatMap((ranked) => {
      const judgments = judged.get(idOf(ranked.term));
      return judgments ? [{ ...ranked, judgments, label: verdictOf(judgments) }] : [];
    });
    if (labelled.length > 0) scores.push({ condition: name, setting, ...scoreOf(labelled) });
  }

  const foreign = [...strays.values()]
    .flat()
    .find(({ sampling }) => sampling ?? scores.length === 0);
  if (foreign) {
    throw new InputError(
      `${foreign.place}: this run has no such candidate. Give the folder of the run that the sheet was drawn from.`,
    );
  }
  return { scores, agreement: agreementOf(sheets, [...judged.values()]), strays: strays.size };
}

/** The most that a majority of the labellers will say for a candidate. */
function verdictOf(judgments: Judgment[]): Label {
  const ranks = judgments.map(({ label }) => LABELS.indexOf(label)).sort();
  return LABELS[ranks[(ranks.length - 1) >> 1]];
}

function scoreOf(labelled: (Ranked & { judgments: Judgment[]; label: Label })[]) {
  const qualityOf = (...wanted: Label[]): Quality => {
    const marked = labelled.map(({ score, label }) => ({
      score,
      relevant: wanted.includes(label),
    }));
    const hits = marked.filter(({ relevant }) => relevant).length;
    return { lrap: lrap(marked), precision: shareOf(hits, marked.length) };
  };
  const distances = labelled
    .filter(({ label }) => label === 'none')
    .flatMap(({ term, judgments }) => {
      const given = judgments.filter(({ label, intended }) => label === 'none' && intended !== '');
      return mean(given.map(({ intended }) => levenshtein(term, intended))) ?? [];
    });
  return {
    labelled: labelled.length,
    domain: qualityOf('domain'),
    general: qualityOf('domain', 'general'),
    distance: mean(distances),
  };
}

function agreementOf(sheets: Labelling[], items: Judgment[][]): Agreement {
  const compare = (a: Labelling, b: Labelling): Agreement['pairs'][number] => {
    const both = [...a.judgments].flatMap(([id, { label }]): [Label, Label][] => {
      const other = b.judgments.get(id);
      return other ? [[label, other.label]] : [];
    });
    const agreed = both.filter(([first, second]) => first === second).length;
    return {
      sheets: [a.location, b.location],
      shared: both.length,
      agreed,
      kappa: cohensKappa(both),
    };
  };
  return {
    alpha: krippendorffsAlpha(items.map((judgments) => judgments.map(({ label }) => label))),
    pairs: sheets.flatMap((a, i) => sheets.slice(i + 1).map((b) => compare(a, b))),
  };
}
