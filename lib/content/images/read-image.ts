import type { Queryable } from '@/lib/platform/db/sql'
import { stripMetadata } from './strip-metadata'

export interface StoredImage {
  type: string
  data: Uint8Array<ArrayBuffer>
}

/**
 * The one way by which an image's bytes leave the database. An upload is stripped already, but what an earlier release
 * stored is not, and a backup can bring that back at any time. Null if it is gone, or holds no picture.
 */
export async function readImage(db: Queryable, id: string): Promise<StoredImage | null> {
  const stored = await db.image.findUnique({ where: { id }, select: { type: true, data: true } })
  const data = stored && stripMetadata(stored.data)
  return data && { type: stored.type, data }
}
