import type { Queryable } from '@/lib/platform/db/sql'
import { stripMetadata } from './strip-metadata'

export interface StoredImage {
  type: string
  data: Uint8Array<ArrayBuffer>
}

/**
 * The only way to read an image's bytes, which it strips of metadata. Uploads are stripped already, but an earlier
 * release stored them whole, and a backup can bring those back. Null if the image is gone, or holds no picture.
 */
export async function readImage(db: Queryable, id: string): Promise<StoredImage | null> {
  const stored = await db.image.findUnique({ where: { id }, select: { type: true, data: true } })
  const data = stored && stripMetadata(stored.data)
  return data && { type: stored.type, data }
}
