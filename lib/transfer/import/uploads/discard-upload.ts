import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { idSchema } from '@/lib/platform/schemas'
import { findUpload } from './find-upload'

export const discardUploadSchema = z.strictObject({ uploadId: idSchema })

export function discardUpload(ctx: Context, input: z.output<typeof discardUploadSchema>): Promise<{ id: string }> {
  return ctx.db.transaction(async (tx) => {
    const { id } = await findUpload(tx, ctx, input.uploadId)
    await tx.upload.deleteMany({ where: { id } })
    return { id }
  })
}
