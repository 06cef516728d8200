import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { LIMITS } from '@/lib/platform/limits'
import { tooLarge } from '@/lib/platform/parse'
import { lineSchema } from '@/lib/platform/schemas'
import { formatBytes } from '@/lib/platform/words'
import { requireImporter } from '@/lib/transfer/import/require-importer'
import { UPLOADED_SINCE } from './find-upload'

/** Begins the upload of a file that is too large for one request, and deletes abandoned uploads. */
export const startUpload = operation({
  input: z.strictObject({
    name: lineSchema(255).min(1).describe("The file's name, whose extension says what it is"),
    size: z
      .int()
      .min(1, 'This file is empty.')
      .refine(
        (size) => size <= LIMITS.importBytes,
        tooLarge(`A file to import holds at most ${formatBytes(LIMITS.importBytes)}. Split it into several.`),
      )
      .describe('In bytes'),
  }),
  output: z
    .object({ id: z.string(), partBytes: z.int().describe('The size of each part but the last') })
    .meta({ id: 'Upload' }),
  http: { method: 'POST', path: '/imports/uploads', summary: 'Begin to send a large file in parts', status: 201 },
  desk: 'action',
  async run(ctx, { name, size }): Promise<{ id: string; partBytes: number }> {
    requireImporter(ctx)
    const owner = { workspaceId: ctx.workspace.id, uploaderId: ctx.actor.id }
    return ctx.db.transaction(async (tx) => {
      await tx.$executeRaw`
        DELETE FROM uploads WHERE created_at < ${UPLOADED_SINCE} OR id IN (
          SELECT id FROM uploads WHERE workspace_id = ${owner.workspaceId}::uuid AND uploader_id = ${owner.uploaderId}
          ORDER BY created_at DESC OFFSET ${LIMITS.uploads - 1})`
      const { id } = await tx.upload.create({ data: { ...owner, name, size } })
      return { id, partBytes: LIMITS.importPartBytes }
    })
  },
})
