import { z } from 'zod'
import { toContent, type Content } from '@/lib/content/documents/content'
import { localesSchema, optionalFields, pathSchema } from '@/lib/content/documents/content-schema'
import { lockDocument, type DocumentState } from '@/lib/content/documents/document-state'
import { documentViewSchema, type DocumentView } from '@/lib/content/documents/document-view'
import { requireKnownLocales } from '@/lib/content/documents/locales'
import { readDocument } from '@/lib/content/documents/read-document'
import { readVersion } from '@/lib/content/documents/versions'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { requireMay } from '@/lib/identity/access/permissions'
import type { Queryable } from '@/lib/platform/db/sql'
import { idSchema } from '@/lib/platform/schemas'
import { lockRelease } from '@/lib/publishing/releases/find-release'
import { writeItems } from '@/lib/publishing/releases/write-items'
import { isSameContent } from './add-version'
import { putInSet } from './assign-set'
import { ensureSets } from './ensure-sets'
import { findDraftStop, findStop, requireSavable, stopFields, type Stop, type StopName } from './find-stop'
import { readDocumentAtStop } from './get-document'
import { idempotencyKeySchema, keyedVersionId } from './idempotency-key'
import { saveAtStop } from './save-at-stop'
import { changedSince, findSavedBefore } from './saved-before'

export const saveDocumentSchema = z.strictObject({
  documentId: idSchema,
  expectedVersionId: idSchema,
  path: pathSchema.optional(),
  locales: localesSchema.optional().describe("All of the document's locales: one that is left out is removed"),
  ...optionalFields,
  idempotencyKey: idempotencyKeySchema,
})

const saveAtStopSchema = saveDocumentSchema.extend(stopFields)

export type SaveDocumentInput = z.output<typeof saveAtStopSchema>

/** Saves a new draft over the version that the actor saw. A field that is left out keeps its value, except the source id. */
export const saveDocument = operation({
  input: saveAtStopSchema,
  output: documentViewSchema,
  http: {
    method: 'PUT',
    path: '/documents/{documentId}',
    summary: 'Save a new version',
    description:
      "A change makes a new draft, and suspends what had pinned the draft. With release, it changes that release's version only, and adds the page if need be. If locales is given, a locale that is left out is removed.",
  },
  desk: 'action',
  run(ctx, input): Promise<DocumentView> {
    return ctx.db.transaction(async (tx) => {
      const versionId = input.idempotencyKey && keyedVersionId(ctx, input.idempotencyKey, input.documentId)
      const isRepeat =
        versionId && (await repeatsSave(tx, ctx, await lockDocument(tx, ctx, input.documentId), input, versionId))
      if (!isRepeat) await saveVersion(tx, ctx, input, versionId)
      return readDocumentAtStop(tx, ctx, input.documentId, input)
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
  const stop = await findStop(db, ctx, document, input)
  if (stop.versionId === versionId && isSameSet && !(await contentAfterSave(db, ctx, document, input, versionId)))
    return true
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
  const stop = await stopToSave(tx, ctx, document, input)
  requireSavable(stop, input.expectedVersionId)

  const content = await contentAfterSave(tx, ctx, document, input, stop.versionId)
  const { set, sourceId = null } = input
  if (content && !stop.purpose) {
    const setId = set === undefined ? document.setId : ((await ensureSets(tx, ctx, [set])).get(set) ?? null)
    await saveAtStop(tx, ctx, document, stop, { id: versionId, content, setId, sourceId })
    return
  }
  if (content) await saveAtStop(tx, ctx, document, stop, { id: versionId, content, setId: document.setId, sourceId })
  else if (stop.release && !stop.targetId)
    await writeItems(tx, ctx, stop.release, [{ id: document.id, versionId: stop.versionId }])
  if (set !== undefined) await putInSet(tx, ctx, [document], set)
}

/** A draft is checked for the live page's change if it lacks one, since that is what would be erased first. */
function stopToSave(tx: Queryable, ctx: Context, document: DocumentState, name: StopName): Promise<Stop> {
  return name.release || name.schedule || !document.isDraftBehind
    ? findStop(tx, ctx, document, name, lockRelease)
    : findDraftStop(tx, document, document.live?.versionId)
}

/** The content that a save would give the document, or null if it would make no version. */
export async function contentAfterSave(
  db: Queryable,
  ctx: Context,
  document: DocumentState,
  input: SaveDocumentInput,
  overId = document.current.id,
): Promise<Content | null> {
  const before = await readVersion(db, document.id, overId)
  const { path = before.path, byline = before.byline, leadImage = before.leadImage, locales = before.locales } = input
  const content = toContent({ path, byline, leadImage, locales })
  requireKnownLocales(ctx, content, Object.keys(before.locales))
  const sameSource = (input.sourceId ?? before.sourceId) === before.sourceId
  return isSameContent(content, before) && sameSource ? null : content
}
