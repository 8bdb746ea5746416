import { crc32 } from 'node:zlib';
import type { Store } from './store.ts';

export interface Checksum {
  size: number;
  /** CRC-32. */
  checksum: number;
}

const STEP = 32 << 20;

/** Undefined if there is no such file. */
export async function checksumOf(store: Store, location: string): Promise<Checksum | undefined> {
  const found = { size: 0, checksum: 0 };
  for (let start = 0; start === found.size; start += STEP) {
    const bytes = await store.read(location, { start, end: start + STEP });
    if (!bytes) return undefined;
    found.size += bytes.length;
    if (bytes.length > 0) found.checksum = crc32(bytes, found.checksum);
  }
  return found;
}

export const isSameChecksum = (a?: Checksum, b?: Checksum): boolean =>
  a !== undefined && a.size === b?.size && a.checksum === b.checksum;
