import { indexesWhere, withRoom } from '../../base/arrays/columns.ts';
import { sortDescending } from '../../base/arrays/radix-sort.ts';
import { csvTable } from '../../base/text/csv.ts';
import { sortByText } from '../../base/text/sort-strings.ts';
import type { Vocabulary } from '../../corpus/vocabulary.ts';
import type { Origins } from './merge-units.ts';

/** Keeps, for each unit of a layer, the origin of its best occurrence: the earliest among equals. */
export class BestOrigins implements Origins {
  rounds = new Uint8Array(0);
  scores = new Float64Array(0);
  private size = 0;

  add(types: Origins & { counts: Uint32Array }, units: Uint32Array): void {
    const rounds = (this.rounds = withRoom(this.rounds, this.size + units.length));
    const scores = (this.scores = withRoom(this.scores, this.size + units.length));
    for (let type = 0; type < units.length; type++) {
      const unit = units[type];
      const round = types.rounds[type];
      if (types.counts[type] === 0) continue;
      if (unit >= this.size) this.size = unit + 1;
      if (round === 0) continue;
      const lead =
        rounds[unit] === 0 ? 1 : types.scores[type] - scores[unit] || rounds[unit] - round;
      if (lead <= 0) continue;
      rounds[unit] = round;
      scores[unit] = types.scores[type];
    }
  }

  finish(): Origins {
    return {
      rounds: this.rounds.subarray(0, this.size),
      scores: this.scores.subarray(0, this.size),
    };
  }
}

/** The merged units, the best first. */
export function rankUnits(vocabulary: Vocabulary, { rounds, scores }: Origins): Uint32Array {
  const merged = indexesWhere(rounds.length, (unit) => rounds[unit]);
  return sortDescending(sortByText(merged, vocabulary), scores);
}

export function unitsCsv(vocabulary: Vocabulary, origins: Origins, ranked: Uint32Array) {
  return csvTable(['unit', 'count', 'score', 'round'], ranked.length, (row, index) => {
    const unit = ranked[index];
    row.string(vocabulary, unit);
    row.number(vocabulary.counts[unit]);
    row.number(origins.scores[unit]);
    row.number(origins.rounds[unit]);
  });
}
