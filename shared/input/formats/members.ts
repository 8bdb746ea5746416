import { isUtf8 } from 'node:buffer';

/** Anything in an archive but a folder. */
export interface Member {
  path: string;
  /** Must be read before the next member is asked for, or not at all. */
  chunks: AsyncIterable<Uint8Array>;
  /** Why it has no text to read, if it has none. */
  unreadable?: string;
}

export const LINK = 'a link inside an archive';

/**
 * A name that is not UTF-8 is spelt as in a URL, so that no two read alike. Bytes go in pairs, since
 * the second byte of a Big5 or GBK character may be a backslash.
 */
export const memberName = (bytes: Buffer): string =>
  isUtf8(bytes)
    ? bytes.toString()
    : bytes
        .toString('latin1')
        .replace(/[\x81-\xfe][\x40-\xfe]|[%\x80-\xff]/g, (character) =>
          Buffer.from(character, 'latin1').toString('hex').toUpperCase().replace(/../g, '%$&'),
        );
