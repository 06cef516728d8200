import type { Queryable } from '@/lib/platform/db/sql'
import { runTask } from '@/lib/platform/threads/pool'
import { stripImageTask, stripMetadata } from './strip-metadata'

/** An image is fetched in pieces of this size, and one that has more than one is stripped in the pool. */
const PIECE_BYTES = 256 * 1024

export interface StoredImage {
  type: string
  data: Uint8Array<ArrayBuffer>
}

interface Piece {
  workspaceId: string
  type: string
  size: number
  base64: string
}

/**
 * The only way to read an image's bytes, which it strips of metadata. Uploads are stripped already, but an earlier
 * release stored them whole, and a backup can bring those back. Null if the image is gone, or holds no picture.
 */
export async function readImage(db: Queryable, id: string): Promise<StoredImage | null> {
  const first = await readPiece(db, id, 0)
  if (!first) return null
  const { workspaceId, type, size } = first
  const stored = Buffer.allocUnsafeSlow(size)
  for (let at = 0; at < size; at += PIECE_BYTES) {
    const piece = at === 0 ? first : await readPiece(db, id, at)
    if (!piece) return null
    stored.write(piece.base64, at, 'base64')
  }
  const data =
    size > PIECE_BYTES
      ? await runTask(stripImageTask, workspaceId, stored, { transferList: [stored.buffer] })
      : stripMetadata(stored)
  return data && { type, data }
}

/** Other requests go on between two pieces. Base64 is a third shorter than the hex in which `bytea` travels. */
async function readPiece(db: Queryable, id: string, at: number): Promise<Piece | undefined> {
  const [piece] = await db.$queryRaw<Piece[]>`
    SELECT c.workspace_id AS "workspaceId", i.type, length(i.data) AS size,
      encode(substring(i.data FROM ${at + 1}::int FOR ${PIECE_BYTES}::int), 'base64') AS base64
    FROM images i JOIN collections c ON c.id = i.collection_id WHERE i.id = ${id}::uuid`
  return piece
}
