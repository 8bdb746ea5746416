import { InputError } from '../../base/errors.ts';
import { grouped } from '../../base/text/wording.ts';
import type { GridOptions } from './options.ts';
import { PRESET_NAMES, PRESETS, type GridSettings, type PresetName } from './presets.ts';
import { levelsOf, sampleSize, vectorCount } from './weights.ts';

const MOST_VECTORS = 1e11;
const MOST_SAMPLED = 1e9;

/** One search and its test. Its files go in `folder`. */
export interface Experiment extends GridSettings {
  preset: PresetName;
  folder: string;
  sample?: number;
}

/** The experiments that a job asks for: each preset, with the job's own settings over it. */
export function experimentsOf(job: GridOptions): Experiment[] {
  const presets = job.gridPreset === 'all' ? PRESET_NAMES : [job.gridPreset];
  return presets.map((preset) => {
    const { measures = PRESETS[preset].measures, step = PRESETS[preset].step } = {
      measures: job.gridMeasures,
      step: job.gridStep,
    };
    const lowRank = job.gridLowRank ?? Math.min(PRESETS[preset].lowRank, measures.length);
    // Among all the presets, only those that the paper sampled are.
    const sampled = job.gridSample !== 1 && (presets.length === 1 || preset.startsWith('2'));
    const folder = presets.length === 1 ? 'grid' : `grid/${preset}`;
    const experiment = {
      preset,
      folder,
      measures,
      step,
      top: job.gridTop ?? PRESETS[preset].top,
      lowRank,
      sample: sampled ? job.gridSample : undefined,
    };
    check(experiment);
    return experiment;
  });
}

/** How many vectors an experiment covers. */
export function vectorsCovered({ step, measures, sample }: Experiment): number {
  const levels = levelsOf(step);
  return sample === undefined
    ? vectorCount(levels, measures.length)
    : sampleSize(levels, measures.length, sample);
}

/** A small search is over before a second task would start. A large one gets a task for every worker. */
export function partitionsOf(experiment: Experiment, workers = 1): number {
  const vectors = vectorsCovered(experiment);
  if (experiment.sample !== undefined) return Math.ceil(vectors / 400_000);
  return Math.min(
    Math.ceil(vectors / 5_000_000),
    Math.max(32, workers, Math.ceil(vectors / 250_000_000)),
  );
}

function check(experiment: Experiment): void {
  const { measures, step, lowRank, sample } = experiment;
  if (lowRank > measures.length) {
    throw new InputError(
      `--grid-low-rank ${lowRank} is more than the model's ${measures.length} measures, so no pair could be correct. Lower it.`,
    );
  }
  const limit = sample === undefined ? MOST_VECTORS : MOST_SAMPLED;
  if (
    vectorsCovered(experiment) > limit ||
    !Number.isSafeInteger(vectorCount(levelsOf(step), measures.length))
  ) {
    throw new InputError(
      `The grid has ${vectorsCovered(experiment).toPrecision(2)} vectors to search, past the limit of ${grouped(limit)}. Use a larger --grid-step, fewer --grid-measures or a smaller --grid-sample.`,
    );
  }
}
