import { z } from 'zod'
import { lockDocument, type DocumentState } from '@/lib/content/documents/document-state'
import type { DocumentView } from '@/lib/content/documents/document-view'
import type { Context } from '@/lib/identity/access/context'
import { requireMay } from '@/lib/identity/access/permissions'
import { parseInput } from '@/lib/platform/parse'
import { lockRelease } from '@/lib/publishing/releases/find-release'
import { findStop, requireStopVersion, stopFields, type Stop } from './find-stop'
import { readDocumentAtStop } from './get-document'
import { patchText, textPatchSchema } from './patch-text'
import { contentAfterSave, saveDocumentSchema, saveVersion } from './save-document'

export const editTextSchema = saveDocumentSchema.omit({ locales: true, idempotencyKey: true }).extend({
  ...stopFields,
  ...textPatchSchema.shape,
  confirm: z.boolean().optional().describe('Saves even though that suspends a schedule or a release'),
})

export interface Edit {
  saved: boolean
  /** Whether the edit suspended a pending publication or a release or, if it was not saved, would. */
  suspends: boolean
  document: DocumentView
}

/**
 * Saves a change to part of one locale, for a caller that never has the whole text.
 * An edit that would suspend a schedule or a release is saved only with `confirm`.
 */
export function editText(ctx: Context, input: z.output<typeof editTextSchema>): Promise<Edit> {
  const { locale, title, summary, body, fields, replace, confirm, release, schedule, ...rest } = input
  const name = { release, schedule }
  return ctx.db.transaction(async (tx) => {
    const state = await lockDocument(tx, ctx, input.documentId)
    requireMay(ctx, 'update', state.collection)
    const stop = await findStop(tx, ctx, state, name, lockRelease)
    requireStopVersion(stop, input.expectedVersionId)
    const document = await readDocumentAtStop(tx, ctx, state.id, name)

    const patched = patchText(ctx, document, { locale, title, summary, body, fields, replace })
    const change = parseInput(saveDocumentSchema, { ...rest, locales: { ...document.locales, ...patched } })

    const joins = stop.release !== null && stop.targetId === null
    const suspends =
      isScheduled(stop, state, document) &&
      (joins || (await contentAfterSave(tx, ctx, state, change, stop.versionId)) !== null)
    if (suspends && !confirm) return { saved: false, suspends, document }
    await saveVersion(tx, ctx, { ...change, ...name })
    return { saved: true, suspends, document: await readDocumentAtStop(tx, ctx, state.id, name) }
  })
}

/** Whether something that has a date is to publish a stop's version. */
function isScheduled({ release, targetId }: Stop, { pending }: DocumentState, { saveSuspends }: DocumentView): boolean {
  if (release) return release.state !== 'planning'
  return targetId !== null || pending.publish?.kept === false || saveSuspends
}
