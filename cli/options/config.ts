import { InputError } from '../../shared/base/errors.ts';
import { findFile, readTextFile } from '../../shared/input/word-list.ts';
import { anyStore } from '../../shared/store/any-store.ts';

export async function readConfig(path: string): Promise<object> {
  const text = await readTextFile(anyStore, await findFile(anyStore, path));
  let config: unknown;
  try {
    config = JSON.parse(text);
  } catch (error) {
    throw new InputError(
      `${path}: this is not valid JSON (${(error as Error).message}). Mend the file.`,
    );
  }
  if (typeof config === 'object' && config !== null && !Array.isArray(config)) return config;
  throw new InputError(`${path}: a job is one JSON object, such as {"minCount": 5}.`);
}
