import { z } from 'zod'
import type { Context } from '@/lib/access/context'
import { requireMay } from '@/lib/access/permissions'
import { toContent } from '@/lib/content/content'
import { lockDocument, requireCurrentVersion } from '@/lib/content/document-state'
import type { DocumentView } from '@/lib/content/document-view'
import { readDocument } from '@/lib/content/get-document'
import { readVersion } from '@/lib/content/versions'
import { idSchema } from '@/lib/core/schemas'
import { addVersion, isSameContent } from './add-version'

export const restoreVersionSchema = z.strictObject({
  documentId: idSchema,
  versionId: idSchema,
  expectedVersionId: idSchema,
})

/** Saves an earlier version's content as a new draft. History is never rewritten. */
export function restoreVersion(ctx: Context, input: z.output<typeof restoreVersionSchema>): Promise<DocumentView> {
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
}
