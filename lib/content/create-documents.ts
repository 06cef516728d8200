import { v7 as uuid } from 'uuid'
import { z } from 'zod'
import type { Context } from '@/lib/access/context'
import { requireMay } from '@/lib/access/permissions'
import { LIMITS } from '@/lib/core/limits'
import { listSchema, slugSchema } from '@/lib/core/schemas'
import { toContent } from './content'
import { localesSchema, optionalFields, pathSchema } from './content-schema'
import { readDocuments, type DocumentView } from './document-view'
import { ensureSets } from './ensure-sets'
import { findCollection } from './find-collection'
import { requireKnownLocales } from './locales'
import { writeVersions } from './write-versions'

export const createDocumentSchema = z.strictObject({
  collection: slugSchema,
  path: pathSchema,
  locales: localesSchema,
  ...optionalFields,
})

export const createDocumentsSchema = z.strictObject({
  documents: listSchema(createDocumentSchema, LIMITS.batchDocuments),
})

/** Makes all of the documents, as drafts, or none. They come back in the order given. */
export async function createDocuments(
  ctx: Context,
  input: z.output<typeof createDocumentsSchema>,
): Promise<{ items: DocumentView[] }> {
  const drafts = input.documents.map((given) => {
    const collection = findCollection(ctx, given.collection)
    requireMay(ctx, 'create', collection)
    const content = toContent(given)
    requireKnownLocales(ctx, content)
    return {
      documentId: uuid(),
      collectionId: collection.id,
      content,
      sourceId: given.sourceId ?? null,
      set: given.set,
    }
  })

  return ctx.db.transaction(async (tx) => {
    const names = drafts.map(({ set }) => set)
    const sets = await ensureSets(tx, ctx, names)
    const versions = drafts.map(({ set, ...draft }) => ({ ...draft, number: 1, setId: sets.get(set) ?? null }))
    await writeVersions(tx, ctx, 'document.created', versions)
    const ids = drafts.map(({ documentId }) => documentId)
    return { items: await readDocuments(tx, ctx, ids) }
  })
}

export async function createDocument(
  ctx: Context,
  input: z.output<typeof createDocumentSchema>,
): Promise<DocumentView> {
  const { items } = await createDocuments(ctx, { documents: [input] })
  return items[0] as DocumentView
}
