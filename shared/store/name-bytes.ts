// A name on a disk is bytes, which an unzipped Windows archive leaves in Big5 or GBK. As in Python,
// each byte above ASCII of a name that is not UTF-8 becomes a lone surrogate, so that none is lost.

import { isUtf8 } from 'node:buffer';

const SURROGATES = 0xdc00;
const ESCAPED_BYTE = /([\udc80-\udcff])/u;

export const nameOf = (bytes: Buffer): string =>
  isUtf8(bytes)
    ? bytes.toString()
    : String.fromCharCode(...Array.from(bytes, (byte) => (byte < 0x80 ? byte : SURROGATES + byte)));

/** A location as the file system knows it. */
export function pathOf(location: string): string | Buffer {
  if (!ESCAPED_BYTE.test(location)) return location;
  const parts = location.split(ESCAPED_BYTE);
  return Buffer.concat(
    parts.map((part, i) =>
      i % 2 === 0 ? Buffer.from(part) : Buffer.of(part.charCodeAt(0) - SURROGATES),
    ),
  );
}
