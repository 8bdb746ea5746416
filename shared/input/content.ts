import { bytesOf } from '../base/arrays/columns.ts';
import { InputError } from '../base/errors.ts';
import { mebibytes } from '../base/text/wording.ts';
import { TOO_LONG, UNCUT_BYTES } from './limits.ts';

/** A file's bytes, read as far as they are needed. */
export class Content {
  /** What has been read and not yet taken. */
  bytes: Buffer = Buffer.alloc(0);
  ended = false;
  private readonly chunks: AsyncIterator<Uint8Array> | Iterator<Uint8Array>;

  constructor(chunks: AsyncIterable<Uint8Array> | Uint8Array[]) {
    this.chunks = Array.isArray(chunks) ? chunks.values() : chunks[Symbol.asyncIterator]();
  }

  /** Reads until `bytes` is longer than `length`, or the content ends. */
  async readPast(length: number): Promise<void> {
    const parts: Uint8Array[] = this.bytes.length > 0 ? [this.bytes] : [];
    for (let have = this.bytes.length; have <= length && !this.ended;) {
      const next = await this.chunks.next();
      if (next.done) this.ended = true;
      else have += parts[parts.push(next.value) - 1].length;
    }
    this.bytes = parts.length === 1 ? bytesOf(parts[0]) : Buffer.concat(parts);
  }

  /** All of a file that has to be held whole. */
  async readAll(name: string, most: number, remedy: string): Promise<Buffer> {
    await this.readPast(most);
    if (this.ended) return this.bytes;
    throw new InputError(
      `${name}: a file of this kind may hold at most ${mebibytes(most)}. ${remedy}`,
    );
  }

  startsWith(latin1: string, at = 0): boolean {
    return this.bytes.toString('latin1', at, at + latin1.length) === latin1;
  }

  take(length: number): Buffer {
    const taken = this.bytes.subarray(0, length);
    this.bytes = this.bytes.subarray(length);
    return taken;
  }

  async *rest(): AsyncGenerator<Buffer> {
    while (this.bytes.length > 0 || !this.ended) {
      await this.readPast(0);
      yield this.take(this.bytes.length);
    }
  }
}

export const tooLong = (place: string): InputError => new InputError(`${place}: ${TOO_LONG}`);

/** Doubles how far to look for the end of a line or document, up to the limit. */
export function lookFurther(distance: number, place: () => string): number {
  if (distance >= UNCUT_BYTES) throw tooLong(place());
  return Math.min(UNCUT_BYTES, 2 * distance);
}
