import { mapConcurrently } from '../../shared/base/concurrently.ts';
import { LostWork, type Failure } from '../../shared/base/errors.ts';
import type { Work, Written } from '../../shared/store/work.ts';

/** What a step returned and wrote. It is stored after those objects, and so marks the step done. */
export interface Receipt {
  value?: unknown;
  objects: Written[];
  /** In place of a value, if the step met bad input or lost work. */
  failure?: Failure;
}

export const MERGED = 'merged';
export const taskReceipt = (index: number): string => `task-${index}`;

export const readReceipt = (work: Work, name: string): Promise<Receipt> =>
  work.json<Receipt>(`${work.folder}/${name}`);

/** The receipt of a step that need not run again: it succeeded, and all it wrote is unharmed. */
export async function findReceipt(work: Work, name: string): Promise<Receipt | undefined> {
  let receipt;
  try {
    receipt = await readReceipt(work, name);
  } catch (error) {
    if (error instanceof LostWork) return undefined;
    throw error;
  }
  if (receipt.failure) return undefined;
  if (await work.store.expiresSoon?.(work.locate(`${work.folder}/${name}`))) return undefined;
  const intact = await mapConcurrently(receipt.objects, (object) => work.isIntact(object));
  return intact.every(Boolean) ? receipt : undefined;
}
