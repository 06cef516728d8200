import { z } from 'zod'
import { toContent, type Content } from '@/lib/content/documents/content'
import { localesSchema, optionalFields, pathSchema } from '@/lib/content/documents/content-schema'
import { lockDocument, requireCurrentVersion, type DocumentState } from '@/lib/content/documents/document-state'
import { documentViewSchema, type DocumentView } from '@/lib/content/documents/document-view'
import { readDocument } from '@/lib/content/documents/get-document'
import { requireKnownLocales } from '@/lib/content/documents/locales'
import { readVersion } from '@/lib/content/documents/versions'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { requireMay } from '@/lib/identity/access/permissions'
import type { Queryable } from '@/lib/platform/db/sql'
import { idSchema } from '@/lib/platform/schemas'
import { addVersion, isSameContent } from './add-version'
import { putInSet } from './assign-set'
import { ensureSets } from './ensure-sets'
import { idempotencyKeySchema, keyedVersionId } from './idempotency-key'
import { changedSince, findSavedBefore } from './saved-before'

export const saveDocumentSchema = z.strictObject({
  documentId: idSchema,
  expectedVersionId: idSchema,
  path: pathSchema.optional(),
  locales: localesSchema.optional().describe("All of the document's locales: one that is left out is removed"),
  ...optionalFields,
  idempotencyKey: idempotencyKeySchema,
})

export type SaveDocumentInput = z.output<typeof saveDocumentSchema>

/** Saves a new draft over the version that the actor saw. A field that is left out keeps its value, except the source id. */
export const saveDocument = operation({
  input: saveDocumentSchema,
  output: documentViewSchema,
  http: {
    method: 'PUT',
    path: '/documents/{documentId}',
    summary: 'Save a new version',
    description:
      "A change makes a new draft, and suspends the document's schedule. If locales is given, a locale that is left out is removed.",
  },
  desk: 'action',
  run(ctx, input): Promise<DocumentView> {
    return ctx.db.transaction(async (tx) => {
      const versionId = input.idempotencyKey && keyedVersionId(ctx, input.idempotencyKey, input.documentId)
      const isRepeat =
        versionId && (await repeatsSave(tx, ctx, await lockDocument(tx, ctx, input.documentId), input, versionId))
      if (!isRepeat) await saveVersion(tx, ctx, input, versionId)
      return readDocument(tx, ctx, input.documentId)
    })
  },
})

/** Whether a call with the same key has saved this version. Refuses unless the document is as this call would leave it. */
export async function repeatsSave(
  db: Queryable,
  ctx: Context,
  document: DocumentState,
  input: SaveDocumentInput,
  versionId: string,
): Promise<boolean> {
  requireMay(ctx, 'update', document.collection)
  const saved = (await findSavedBefore(db, [versionId])).get(versionId)
  if (!saved) return false
  const isSameSet = input.set === undefined || input.set === (await readDocument(db, ctx, document.id)).set
  if (document.current.id === versionId && isSameSet && !(await contentAfterSave(db, ctx, document, input))) return true
  throw changedSince(saved)
}

export async function saveVersion(
  tx: Queryable,
  ctx: Context,
  input: SaveDocumentInput,
  versionId?: string,
): Promise<void> {
  const document = await lockDocument(tx, ctx, input.documentId)
  requireMay(ctx, 'update', document.collection)
  requireCurrentVersion(document, input.expectedVersionId)

  const content = await contentAfterSave(tx, ctx, document, input)
  const { set, sourceId = null } = input
  if (content) {
    const setId = set === undefined ? document.setId : ((await ensureSets(tx, ctx, [set])).get(set) ?? null)
    await addVersion(tx, ctx, document, { id: versionId, content, setId, sourceId })
  } else if (set !== undefined) {
    await putInSet(tx, ctx, [document], set)
  }
}

/** The content that a save would give the document, or null if it would make no version. */
export async function contentAfterSave(
  db: Queryable,
  ctx: Context,
  document: DocumentState,
  input: SaveDocumentInput,
): Promise<Content | null> {
  const before = await readVersion(db, document.id, document.current.id)
  const { path = before.path, byline = before.byline, leadImage = before.leadImage, locales = before.locales } = input
  const content = toContent({ path, byline, leadImage, locales })
  requireKnownLocales(ctx, content, Object.keys(before.locales))
  const sameSource = (input.sourceId ?? before.sourceId) === before.sourceId
  return isSameContent(content, before) && sameSource ? null : content
}
