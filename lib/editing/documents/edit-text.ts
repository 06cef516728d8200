import { z } from 'zod'
import { lockDocument, requireCurrentVersion } from '@/lib/content/documents/document-state'
import type { DocumentView } from '@/lib/content/documents/document-view'
import { readDocument } from '@/lib/content/documents/read-document'
import type { Context } from '@/lib/identity/access/context'
import { requireMay } from '@/lib/identity/access/permissions'
import { parseInput } from '@/lib/platform/parse'
import { patchText, textPatchSchema } from './patch-text'
import { contentAfterSave, saveDocumentSchema, saveVersion } from './save-document'

export const editTextSchema = saveDocumentSchema.omit({ locales: true, idempotencyKey: true }).extend({
  ...textPatchSchema.shape,
  confirm: z.boolean().optional().describe('Saves even though that suspends a schedule'),
})

export interface Edit {
  saved: boolean
  /** Whether the edit suspended a pending publication or, if it was not saved, would. */
  suspends: boolean
  document: DocumentView
}

/**
 * Saves a change to part of one locale, for a caller that never has the whole text.
 * An edit that would suspend a schedule is saved only with `confirm`.
 */
export function editText(ctx: Context, input: z.output<typeof editTextSchema>): Promise<Edit> {
  const { locale, title, summary, body, fields, replace, confirm, ...rest } = input
  return ctx.db.transaction(async (tx) => {
    const state = await lockDocument(tx, ctx, input.documentId)
    requireMay(ctx, 'update', state.collection)
    requireCurrentVersion(state, input.expectedVersionId)
    const document = await readDocument(tx, ctx, state.id)

    const patched = patchText(ctx, document, { locale, title, summary, body, fields, replace })
    const change = parseInput(saveDocumentSchema, { ...rest, locales: { ...document.locales, ...patched } })

    const suspends = state.pending.publish?.kept === false && (await contentAfterSave(tx, ctx, state, change)) !== null
    if (suspends && !confirm) return { saved: false, suspends, document }
    await saveVersion(tx, ctx, change)
    return { saved: true, suspends, document: await readDocument(tx, ctx, state.id) }
  })
}
