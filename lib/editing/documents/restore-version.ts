import { z } from 'zod'
import { toContent } from '@/lib/content/documents/content'
import { lockDocument, requireCurrentVersion } from '@/lib/content/documents/document-state'
import { documentViewSchema, type DocumentView } from '@/lib/content/documents/document-view'
import { readDocument } from '@/lib/content/documents/read-document'
import { readVersion } from '@/lib/content/documents/versions'
import { operation } from '@/lib/identity/access/operation'
import { requireMay } from '@/lib/identity/access/permissions'
import { idSchema } from '@/lib/platform/schemas'
import { addVersion, isSameContent } from './add-version'

export const restoreVersion = operation({
  input: z.strictObject({
    documentId: idSchema,
    versionId: idSchema,
    expectedVersionId: idSchema,
  }),
  output: documentViewSchema,
  http: {
    method: 'POST',
    path: '/documents/{documentId}/versions/{versionId}/restore',
    summary: 'Save an earlier version as a new draft',
  },
  desk: 'action',
  run(ctx, input): Promise<DocumentView> {
    return ctx.db.transaction(async (tx) => {
      const document = await lockDocument(tx, ctx, input.documentId)
      requireMay(ctx, 'update', document.collection)
      requireCurrentVersion(document, input.expectedVersionId)

      const earlier = await readVersion(tx, document.id, input.versionId)
      if (!isSameContent(earlier, await readVersion(tx, document.id, document.current.id))) {
        const details = { restoredFrom: earlier.number }
        await addVersion(tx, ctx, document, {
          content: toContent(earlier),
          setId: document.setId,
          sourceId: null,
          details,
        })
      }
      return readDocument(tx, ctx, document.id)
    })
  },
})
