import { MEASURE_NAMES, type MeasureName } from '../../counts/measures/pair-measures.ts';

export interface GridSettings {
  measures: MeasureName[];
  step: number;
  top: number;
  lowRank: number;
}

const ofThree = (...measures: MeasureName[]) => ({ measures, step: 0.05, top: 20, lowRank: 2 });
const ofEight = (top: number, lowRank: number) => ({
  measures: MEASURE_NAMES,
  step: 0.125,
  top,
  lowRank,
});

/** The rows of paper 1's Table 2. */
export const PRESETS = {
  '1-1': ofThree('mi', 'delta_p_2_1', 'log_dice'),
  '1-2': ofThree('mi', 'delta_p_1_2', 'log_dice'),
  '1-3': ofThree('mi', 't', 'log_dice'),
  '1-4': ofThree('mi', 'mi3', 't'),
  '2-1': ofEight(10, 1),
  '2-2': ofEight(20, 3),
  '2-3': ofEight(20, 2),
  '2-4': ofEight(10, 2),
} satisfies Record<string, GridSettings>;

export type PresetName = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];
