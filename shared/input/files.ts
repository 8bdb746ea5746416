import { pipeline, Readable, type Duplex } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { bytesOf } from '../base/arrays/columns.ts';
import { InputError } from '../base/errors.ts';
import type { ByteRange, Entry, Store } from '../store/store.ts';
import { Content } from './content.ts';
import { PREFIX_BYTES } from './limits.ts';

/** A file of text, out of whatever held it. */
export interface TextFile {
  /** What messages call it. */
  name: string;
  content: Content;
  /** Set if the content is the stored bytes themselves, which can then be read by range. */
  stored?: Entry;
}

export async function readSource(store: Store, entry: Entry, range: ByteRange): Promise<Buffer> {
  const bytes = await store.read(entry.location, range);
  if (bytes?.length === Math.min(range.end, entry.size) - range.start) return bytesOf(bytes);
  throw new InputError(
    `${entry.location}: the file changed while it was read. Run the command again.`,
  );
}

export async function* streamSource(store: Store, entry: Entry): AsyncGenerator<Buffer> {
  // The first read is small, since a large plain file is only surveyed.
  for (let start = 0, step = 4 * PREFIX_BYTES; start < entry.size; start += step, step = 8 << 20) {
    yield readSource(store, entry, { start, end: Math.min(entry.size, start + step) });
  }
}

/** What a transforming stream makes of some chunks. A failure on either side is raised. */
export const piped = <Output = Uint8Array>(
  chunks: AsyncIterable<Uint8Array>,
  transform: Duplex,
): AsyncIterable<Output> =>
  pipeline(Readable.from(chunks, { highWaterMark: 1 }), transform, () => undefined);

export const isGzip = (content: Content): boolean => content.startsWith('\x1f\x8b');

export async function* gunzipped(name: string, content: Content): AsyncGenerator<Uint8Array> {
  try {
    yield* piped(
      content.rest(),
      createGunzip({
        chunkSize: content.ended && content.bytes.length < PREFIX_BYTES ? 1 << 14 : 1 << 20,
      }),
    );
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.startsWith('Z_')) throw error;
    throw new InputError(
      `${name}: the gzip data is damaged or cut short. Copy or compress it again.`,
    );
  }
}

/** A stored file, with its start read. */
export async function openStored(store: Store, entry: Entry): Promise<TextFile> {
  const content = new Content(streamSource(store, entry));
  await content.readPast(PREFIX_BYTES);
  return { name: entry.location, content, stored: entry };
}

/** A single file, gzipped or not. */
export async function openSource(store: Store, entry: Entry): Promise<TextFile> {
  const { name, content, stored } = await openStored(store, entry);
  return isGzip(content)
    ? { name, content: new Content(gunzipped(name, content)) }
    : { name, content, stored };
}
