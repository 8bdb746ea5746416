import { bytesOf } from '../base/arrays/columns.ts';
import { jsonColumn, parseJsonColumn } from '../store/table.ts';
import type { CopiedPiece, Piece, RangePiece } from './pieces.ts';

/** The text of one reading task: its pieces as JSON, and the bytes of the copied ones. */
export interface TextShard {
  pieces: Uint8Array;
  bytes: Uint8Array;
}

type StoredPiece = RangePiece | (Omit<CopiedPiece, 'bytes'> & { length: number });

export const sizeOf = (piece: Piece): number =>
  'bytes' in piece ? piece.bytes.length : piece.end - piece.start;

export function packShard(pieces: Piece[]): TextShard {
  const copies: Buffer[] = [];
  const stored = pieces.map((piece): StoredPiece => {
    if (!('bytes' in piece)) return piece;
    const { bytes, ...rest } = piece;
    copies.push(bytes);
    return { ...rest, length: bytes.length };
  });
  return {
    pieces: jsonColumn(stored),
    bytes: copies.length === 1 ? copies[0] : Buffer.concat(copies),
  };
}

export function unpackShard(shard: TextShard): Piece[] {
  let at = 0;
  return (parseJsonColumn(shard.pieces) as StoredPiece[]).map((piece) =>
    'length' in piece
      ? { ...piece, bytes: bytesOf(shard.bytes).subarray(at, (at += piece.length)) }
      : piece,
  );
}
