import { isDeepStrictEqual } from 'node:util'
import { v7 as uuid } from 'uuid'
import { z } from 'zod'
import { lengthOf, toContent } from '@/lib/content/documents/content'
import { localesSchema, optionalFields, pathSchema } from '@/lib/content/documents/content-schema'
import { documentViewSchema, readDocuments, type DocumentView } from '@/lib/content/documents/document-view'
import { requireKnownLocales } from '@/lib/content/documents/locales'
import { writeVersions } from '@/lib/content/documents/write-versions'
import type { Context } from '@/lib/identity/access/context'
import { findCollection } from '@/lib/identity/access/find-collection'
import { operation } from '@/lib/identity/access/operation'
import { requireMay } from '@/lib/identity/access/permissions'
import { batchesOfText } from '@/lib/platform/batches'
import type { Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { listSchema, slugSchema } from '@/lib/platform/schemas'
import { ensureSets } from './ensure-sets'
import { idempotencyKeySchema, keyedVersionId } from './idempotency-key'
import { changedSince, findSavedBefore } from './saved-before'

export const createDocumentSchema = z.strictObject({
  collection: slugSchema,
  path: pathSchema,
  locales: localesSchema,
  ...optionalFields,
  idempotencyKey: idempotencyKeySchema,
})

export const createDocumentsSchema = z.strictObject({
  documents: listSchema(createDocumentSchema, LIMITS.batchDocuments),
})

type Given = z.output<typeof createDocumentSchema>

/**
 * Makes all of the documents, as drafts, or none, and returns them in the order given. Where a call with the same
 * idempotency key has made a document already, that document is returned.
 */
export const createDocuments = operation({
  input: createDocumentsSchema,
  output: z.object({ items: z.array(documentViewSchema) }),
  http: { method: 'POST', path: '/documents/batch', summary: 'Create many drafts, all or none', status: 201 },
  async run(ctx, input): Promise<{ items: DocumentView[] }> {
    const drafts = input.documents.map((given) => {
      const collection = findCollection(ctx, given.collection)
      requireMay(ctx, 'create', collection)
      const content = toContent(given)
      requireKnownLocales(ctx, content)
      return {
        given,
        id: given.idempotencyKey && keyedVersionId(ctx, given.idempotencyKey),
        documentId: uuid(),
        collectionId: collection.id,
        content,
        sourceId: given.sourceId ?? null,
      }
    })

    return ctx.db.transaction(async (tx) => {
      const found = await findMadeBefore(tx, ctx, drafts)
      const fresh = drafts.filter(({ id }) => !found.has(id))
      const names = fresh.map(({ given }) => given.set)
      const sets = await ensureSets(tx, ctx, names)
      const versions = fresh.map(({ given, ...draft }) => ({ ...draft, number: 1, setId: sets.get(given.set) ?? null }))
      if (versions.length > 0) await writeVersions(tx, ctx, 'document.created', versions)
      const items: DocumentView[] = []
      for (const batch of batchesOfText(drafts, ({ content }) => lengthOf(content))) {
        const ids = batch.map(({ id, documentId }) => found.get(id) ?? documentId)
        items.push(...(await readDocuments(tx, ctx, ids)))
      }
      return { items }
    })
  },
})

/** The ids of the documents that earlier calls made, by the ids that their keys give to their first versions. */
async function findMadeBefore(
  tx: Queryable,
  ctx: Context,
  drafts: { id: string | undefined; given: Given }[],
): Promise<Map<string | undefined, string>> {
  const keyed = drafts.flatMap(({ id, given }) => (id ? [[id, given] as const] : []))
  const asked = new Map(keyed)
  if (asked.size === 0) return new Map()
  if (asked.size < keyed.length) throw new Refusal('VALIDATION', 'documents: Give each one a key of its own.')

  // A retry may overtake the call that it repeats, and there is no document yet to lock.
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`create ${ctx.actor.id}`}, 0))`
  const saved = [...(await findSavedBefore(tx, [...asked.keys()])).values()]
  const ids = saved.map(({ documentId }) => documentId)
  const current = new Map((await readDocuments(tx, ctx, ids)).map((document) => [document.versionId, document]))
  const changed = saved.find(({ versionId }) => !isAsGiven(current.get(versionId), asked.get(versionId)))
  if (changed) throw changedSince(changed)
  return new Map(saved.map(({ versionId, documentId }) => [versionId, documentId]))
}

function isAsGiven(document: DocumentView | undefined, given: Given | undefined): boolean {
  const factsOf = (each: DocumentView | Given): unknown[] => [
    toContent(each),
    each.collection,
    each.set ?? null,
    each.sourceId ?? null,
  ]
  return document !== undefined && given !== undefined && isDeepStrictEqual(factsOf(document), factsOf(given))
}

export const createDocument = operation({
  input: createDocumentSchema,
  output: documentViewSchema,
  http: { method: 'POST', path: '/documents', summary: 'Create a draft', status: 201 },
  desk: 'action',
  async run(ctx, input): Promise<DocumentView> {
    const { items } = await createDocuments(ctx, { documents: [input] })
    return items[0] as DocumentView
  },
})
