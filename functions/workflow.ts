import type { Job } from '../shared/job.ts';
import type { Stage } from './stage.ts';
import { collocationsStage } from './stages/collocations.ts';
import { countStage } from './stages/count.ts';
import { glossaryStage } from './stages/glossary.ts';
import { gridStage } from './stages/grid.ts';
import { indexStage } from './stages/index-text.ts';
import { iterateStage } from './stages/iterate.ts';
import { planStage } from './stages/plan.ts';
import { publishStageOf } from './stages/publish.ts';
import { readStage } from './stages/read.ts';
import { reportStage } from './stages/report.ts';
import { scoreStage } from './stages/score.ts';

const STAGES = [
  planStage,
  readStage,
  countStage,
  scoreStage,
  indexStage,
  collocationsStage,
  gridStage,
  iterateStage,
  glossaryStage,
  reportStage,
];

/** The whole job, in order. The local runner and the state machine both follow this list. */
export const WORKFLOW: readonly Stage[] = [...STAGES, publishStageOf(STAGES)];

export function wantedStages(job: Job): Stage[] {
  const wanted = new Set<Stage>([scoreStage, WORKFLOW[WORKFLOW.length - 1]]);
  for (const stage of WORKFLOW)
    if (stage.product && job.only.includes(stage.product)) wanted.add(stage);
  for (const stage of wanted) for (const needed of stage.needs?.(job) ?? []) wanted.add(needed);
  return WORKFLOW.filter((stage) => wanted.has(stage));
}
