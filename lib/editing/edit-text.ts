import { z } from 'zod'
import type { Context } from '@/lib/access/context'
import { requireMay } from '@/lib/access/permissions'
import { localeFieldsSchema } from '@/lib/content/content-schema'
import { lockDocument, requireCurrentVersion } from '@/lib/content/document-state'
import type { DocumentView } from '@/lib/content/document-view'
import { readDocument } from '@/lib/content/get-document'
import { parse } from '@/lib/core/parse'
import { Refusal } from '@/lib/core/refusal'
import { localeSchema, textSchema } from '@/lib/core/schemas'
import { revise, save, saveDocumentSchema } from './save-document'

export const editTextSchema = saveDocumentSchema.omit({ locales: true }).extend({
  locale: localeSchema.optional().describe('The one to change or add. The others stay as they are'),
  ...localeFieldsSchema.partial().shape,
  replace: z
    .strictObject({ find: textSchema.min(1), with: textSchema })
    .optional()
    .describe('Changes one passage of the body, which must occur exactly once'),
  confirm: z.boolean().optional().describe('Saves even though that suspends a schedule'),
})

export interface Edit {
  saved: boolean
  /** Whether it stopped a pending publication or, if it was not saved, would. */
  suspends: boolean
  document: DocumentView
}

/** Saves a change to part of one locale, for a caller that never holds the whole text. It asks before it suspends. */
export function editText(ctx: Context, input: z.output<typeof editTextSchema>): Promise<Edit> {
  const { locale: asked, title, summary, body, fields, replace, confirm, ...rest } = input
  return ctx.db.transaction(async (tx) => {
    const state = await lockDocument(tx, ctx, input.documentId)
    requireMay(ctx, 'update', state.collection)
    requireCurrentVersion(state, input.expectedVersionId)
    const document = await readDocument(tx, ctx, state.id)

    const locale = asked ?? firstLocale(ctx, document)
    const given = Object.entries({ title, summary, body, fields }).filter(([, value]) => value !== undefined)
    const text = { ...document.locales[locale], ...Object.fromEntries(given) }
    if (replace) text.body = replaceOnce(text.body ?? '', replace)
    const change = parse(saveDocumentSchema, { ...rest, locales: { ...document.locales, [locale]: text } })

    const suspends = state.scheduled && (await revise(tx, ctx, state, change)) !== null
    if (suspends && !confirm) return { saved: false, suspends, document }
    await save(tx, ctx, change)
    return { saved: true, suspends, document: await readDocument(tx, ctx, state.id) }
  })
}

/** The workspace's default locale, or else the first that the document has. */
export function firstLocale({ workspace }: Context, { locales }: DocumentView): string {
  return [...workspace.locales, ...Object.keys(locales)].find((tag) => Object.hasOwn(locales, tag)) ?? ''
}

function replaceOnce(body: string, { find, with: replacement }: { find: string; with: string }): string {
  const start = body.indexOf(find)
  if (start < 0) throw new Refusal('VALIDATION', 'replace.find: The body has no such passage. Copy it exactly.')
  if (body.includes(find, start + 1)) {
    throw new Refusal('VALIDATION', 'replace.find: That occurs more than once. Give more of the text around it.')
  }
  return body.slice(0, start) + replacement + body.slice(start + find.length)
}
