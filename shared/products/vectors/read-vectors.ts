import { openSource } from '../../input/files.ts';
import type { Entry, Store } from '../../store/store.ts';
import type { DenseVectors } from './dense-vectors.ts';
import { isFastTextModel, readFastTextModel } from './fasttext-model.ts';
import { readVectorText } from './vector-text.ts';

/**
 * The vectors of these words, from a `.vec` or `.bin` file, gzipped or not. The file is streamed, so
 * memory grows with the words and not with the file.
 */
export async function readVectors(
  store: Store,
  entry: Entry,
  words: string[],
): Promise<DenseVectors> {
  const file = await openSource(store, entry);
  await file.content.readPast(4);
  const numbers = new Map(words.map((word, number) => [word, number]));
  return (isFastTextModel(file.content.bytes) ? readFastTextModel : readVectorText)(file, numbers);
}
