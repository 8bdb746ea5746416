import { crc32, deflateRawSync } from 'node:zlib';

/** A name's bytes are written as they are. `mode` is a Unix file mode. */
export type ZipMember = [name: string | Uint8Array, content: string | Uint8Array, mode?: number];

function littleEndian(size: 2 | 4, ...values: number[]): Buffer {
  const bytes = Buffer.alloc(size * values.length);
  values.forEach((value, i) => bytes.writeUIntLE(value % 256 ** size, size * i, size));
  return bytes;
}

/**
 * A zip file for tests and benchmarks, with what a library would not write: names in any encoding,
 * and a count of members that wraps at 16 bits.
 */
export function zipOf(members: ZipMember[], deflate = true): Buffer {
  const [files, directory]: Buffer[][] = [[], []];
  let offset = 0;
  for (const [path, content, mode = 0o100644] of members) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflate ? deflateRawSync(bytes) : bytes;
    const header = [
      littleEndian(2, 20, 0, deflate ? 8 : 0, 0, 0x21),
      littleEndian(4, crc32(bytes), packed.length, bytes.length),
      littleEndian(2, name.length, 0),
    ];
    const rest = [littleEndian(2, 0, 0, 0), littleEndian(4, mode * 0x10000, offset), name];
    directory.push(Buffer.concat([Buffer.from('PK\x01\x02\x14\x03'), ...header, ...rest]));
    const file = Buffer.concat([Buffer.from('PK\x03\x04'), ...header, name, packed]);
    files.push(file);
    offset += file.length;
  }
  const listing = Buffer.concat(directory);
  return Buffer.concat([
    ...files,
    listing,
    Buffer.from('PK\x05\x06'),
    littleEndian(2, 0, 0, members.length, members.length),
    littleEndian(4, listing.length, offset),
    littleEndian(2, 0),
  ]);
}
