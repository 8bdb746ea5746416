import type { ByteRange, Store } from '../../store/store.ts';
import { readSource, type TextFile } from '../files.ts';
import { UNCUT_BYTES } from '../limits.ts';

const BLOCK = 4 << 20;

/** A file that is read out of order, as zip and Parquet are. */
export interface Ranges {
  size: number;
  read(range: ByteRange): Promise<Buffer>;
}

/** Keeps the last two blocks, so that many small reads in two places cost few requests. */
export async function rangesOf(store: Store, { name, content, stored }: TextFile): Promise<Ranges> {
  if (!stored) {
    const bytes = await content.readAll(name, UNCUT_BYTES, 'Unpack it first.');
    return {
      size: bytes.length,
      read: ({ start, end }) => Promise.resolve(bytes.subarray(start, end)),
    };
  }
  let blocks: { start: number; bytes: Buffer }[] = [];
  return {
    size: stored.size,
    async read(range) {
      const start = Math.min(range.start, stored.size);
      const end = Math.min(range.end, stored.size);
      const block = blocks.find(
        (held) => held.start <= start && end <= held.start + held.bytes.length,
      ) ?? {
        start,
        bytes: await readSource(store, stored, { start, end: Math.max(end, start + BLOCK) }),
      };
      blocks = [block, ...blocks.filter((held) => held !== block)].slice(0, 2);
      return block.bytes.subarray(start - block.start, end - block.start);
    },
  };
}
