import { z } from 'zod'
import { toContent } from '@/lib/content/documents/content'
import { lockDocument } from '@/lib/content/documents/document-state'
import { documentViewSchema, type DocumentView } from '@/lib/content/documents/document-view'
import { readVersion } from '@/lib/content/documents/versions'
import { operation } from '@/lib/identity/access/operation'
import { requireMay } from '@/lib/identity/access/permissions'
import { idSchema } from '@/lib/platform/schemas'
import { lockRelease } from '@/lib/publishing/releases/find-release'
import { addVersion, isSameContent } from './add-version'
import { findStop, requireSavable, stopFields } from './find-stop'
import { readDocumentAtStop } from './get-document'
import { saveAtStop } from './save-at-stop'

export const restoreVersion = operation({
  input: z.strictObject({
    documentId: idSchema,
    versionId: idSchema,
    expectedVersionId: idSchema,
    ...stopFields,
  }),
  output: documentViewSchema,
  http: {
    method: 'POST',
    path: '/documents/{documentId}/versions/{versionId}/restore',
    summary: 'Save an earlier version as a new draft',
    description: 'With release or schedule, it becomes that version instead, and the draft stays as it is.',
  },
  desk: 'action',
  run(ctx, input): Promise<DocumentView> {
    return ctx.db.transaction(async (tx) => {
      const document = await lockDocument(tx, ctx, input.documentId)
      requireMay(ctx, 'update', document.collection)
      const stop = await findStop(tx, ctx, document, input, lockRelease)
      requireSavable(stop, input.expectedVersionId)

      const earlier = await readVersion(tx, document.id, input.versionId)
      if (!isSameContent(earlier, await readVersion(tx, document.id, stop.versionId))) {
        const details = { restoredFrom: earlier.number }
        const edit = { content: toContent(earlier), setId: document.setId, sourceId: null, details }
        await (stop.purpose ? saveAtStop(tx, ctx, document, stop, edit) : addVersion(tx, ctx, document, edit))
      }
      return readDocumentAtStop(tx, ctx, document.id, input)
    })
  },
})
