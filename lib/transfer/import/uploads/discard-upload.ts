import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { idSchema } from '@/lib/platform/schemas'
import { findUpload } from './find-upload'

export const discardUpload = operation({
  input: z.strictObject({ uploadId: idSchema }),
  output: z.object({ id: z.string() }),
  http: { method: 'DELETE', path: '/imports/uploads/{uploadId}', summary: 'Discard an upload' },
  desk: 'action',
  run(ctx, input): Promise<{ id: string }> {
    return ctx.db.transaction(async (tx) => {
      const { id } = await findUpload(tx, ctx, input.uploadId)
      await tx.upload.deleteMany({ where: { id } })
      return { id }
    })
  },
})
