import { LRUCache } from 'lru-cache'
import type { Context } from '@/lib/identity/access/context'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import type { Source } from '@/lib/transfer/import/source'
import { findUpload, noSuchUpload } from './find-upload'

/**
 * Uploads are read in blocks, which divide a part evenly. A zip's images are read in any order, and fetching a whole
 * part for each would be slow.
 */
const BLOCK_BYTES = 256 * 1024

/** A finished upload, read from the database as it is needed. */
export async function openUpload(ctx: Context, uploadId: string): Promise<Source> {
  const { id, name, size, parts } = await findUpload(ctx.db.client, ctx, uploadId)
  const missing = Math.ceil(size / LIMITS.importPartBytes) - parts.length
  if (missing > 0) throw new Refusal('VALIDATION', `This upload lacks ${missing} of its parts. Send them first.`)

  const blocks = new LRUCache<number, Uint8Array>({ max: 16 })
  async function blockAt(start: number): Promise<Uint8Array> {
    const [part, offset] = [Math.floor(start / LIMITS.importPartBytes), start % LIMITS.importPartBytes]
    const [row] = await ctx.db.client.$queryRaw<{ data: Uint8Array }[]>`
      SELECT substring(data FROM ${offset + 1}::int FOR ${BLOCK_BYTES}::int) AS data FROM upload_parts
      WHERE upload_id = ${id}::uuid AND part = ${part}`
    if (!row) throw noSuchUpload()
    blocks.set(start, row.data)
    return row.data
  }

  return {
    name,
    size,
    async read(start = 0, end = size) {
      const pieces: Uint8Array[] = []
      for (let at = start - (start % BLOCK_BYTES); at < Math.min(end, size); at += BLOCK_BYTES) {
        const block = blocks.get(at) ?? (await blockAt(at))
        pieces.push(block.subarray(Math.max(start - at, 0), end - at))
      }
      return Buffer.concat(pieces)
    },
  }
}
