import type { MergeMeasureName } from '../../counts/measures/information.ts';

/** Where an iteration's results lie in the run folder. */
export const iterationPaths = (measure: MergeMeasureName) => ({
  rounds: `iterate/${measure}/rounds.csv`,
  controls: `iterate/${measure}/controls.csv`,
  curves: `iterate/${measure}/curves.csv`,
  figure: `iterate/${measure}/curves.svg`,
  units: (round: number) => `iterate/${measure}/units-${round}.csv`,
  control: (round: number) => `iterate/${measure}/control-${round}.csv`,
  merges: (round: number) => `index/merges/${measure}-${round}.bin`,
});
