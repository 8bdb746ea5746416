// What a file must keep when it is copied to a bucket, for a run there to give the same bytes.

import { basename } from 'node:path';

/** Controls, which S3 cannot list, and the lone surrogates that stand for bytes that are not UTF-8. */
// eslint-disable-next-line no-control-regex -- they are what this looks for
const UNPORTABLE = /[\x00-\x1f\udc80-\udcff]/gu;

/** A path with each such byte as %XX. Escaping it again changes nothing. */
export const escaped = (path: string): string =>
  path.replace(
    UNPORTABLE,
    (unit) => `%${Buffer.from(unit, 'latin1').toString('hex').toUpperCase()}`,
  );

/** What the documents of a file are called. */
export const documentName = (location: string): string => escaped(basename(location));

/** Where a copy of a file that the user named goes, so that it is read as a named file is. */
export const namedCopyPath = (hash: string, name: string): string => `dapei-named-${hash}/${name}`;
export const isNamedCopy = (path: string): boolean => /(^|\/)dapei-named-\w+\/[^/]+$/.test(path);
