import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema } from '@/lib/platform/schemas'
import { findUpload } from './find-upload'

export const uploadPartSchema = z.strictObject({
  uploadId: idSchema,
  part: z.int().min(0).describe('From 0'),
  data: z.instanceof(Uint8Array),
})

/** Parts may come in any order, and one that is sent again replaces itself. */
export function uploadPart(
  ctx: Context,
  { uploadId, part, data }: z.output<typeof uploadPartSchema>,
): Promise<{ missing: number }> {
  return ctx.db.transaction(async (tx) => {
    const { size, parts } = await findUpload(tx, ctx, uploadId)
    const count = Math.ceil(size / LIMITS.importPartBytes)
    if (part >= count) throw new Refusal('VALIDATION', `part: This file's parts are numbered 0 to ${count - 1}.`)
    const expected = Math.min(LIMITS.importPartBytes, size - part * LIMITS.importPartBytes)
    if (data.length !== expected) {
      throw new Refusal('VALIDATION', `data: Part ${part} of this file has ${expected} bytes, not ${data.length}.`)
    }
    await tx.$executeRaw`
      INSERT INTO upload_parts (upload_id, part, data) VALUES (${uploadId}::uuid, ${part}, ${data})
      ON CONFLICT (upload_id, part) DO UPDATE SET data = excluded.data`
    return { missing: count - new Set([...parts, part]).size }
  })
}
