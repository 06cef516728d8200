import { lockDocuments, type DocumentState } from '@/lib/content/documents/document-state'
import { addVersions } from '@/lib/editing/documents/add-version'
import { setStatus } from '@/lib/editing/documents/set-status'
import type { Context } from '@/lib/identity/access/context'
import { batches, PAGES_PER_STATEMENT } from '@/lib/platform/batches'
import { jsonb, type Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import {
  currentVersionChange,
  runAfterHooks,
  runBeforeHooks,
  type StatusChange,
} from '@/lib/publishing/deployments/status-hooks'
import { armRelease } from '@/lib/publishing/releases/arm-release'
import { openRelease } from '@/lib/publishing/releases/create-release'
import { findRelease, lockOwnRelease, type ReleaseFacts } from '@/lib/publishing/releases/find-release'
import { countProblems } from '@/lib/publishing/releases/readiness'
import { writeItems } from '@/lib/publishing/releases/write-items'
import { ofDocuments, ofRelease } from '@/lib/publishing/schedules/schedule-sql'
import { CHANGED_MEANWHILE, takeImportLock } from './commit-changes'
import type { Dating, ItemRow } from './decide-release'
import type { ImageStore } from './image-store'
import { EMPTY_RECORD, writeImportRecords } from './import-records'
import type { LocalVersion } from './release-versions'

/** Few enough for one statement, since a version may have a megabyte. */
const BATCH_VERSIONS = 100

export interface ReleaseChange {
  id: string
  name: string
  note?: string | null
  /** The release is here already, and only gains these items. */
  exists: boolean
  rows: ItemRow[]
  dating: Dating
}

/** Writes a release with its versions, its items and its date in one transaction, so that it is never armed in part. */
export async function writeRelease(ctx: Context, images: ImageStore, change: ReleaseChange): Promise<ReleaseFacts> {
  const { rows } = change
  // A page's base is saved before its version, and so in an earlier statement.
  const [bases, pinned] = [newVersions(rows, 'base'), newVersions(rows, 'version')]
  await images.save([...bases, ...pinned].flatMap(({ unsaved }) => unsaved.imageIds))
  const movesOf = (versions: NewVersion[]): StatusChange[] =>
    versions.flatMap(({ asDraft, unsaved }) => currentVersionChange(asDraft, unsaved.status))
  const objections = await runBeforeHooks(ctx, movesOf(pinned))
  const reviewed = pinned.filter(({ asDraft }) => !objections.has(asDraft.current.id))

  const release = await ctx.db.transaction(async (tx) => {
    await lockAsRead(tx, ctx, change)
    for (const batch of [...batches(bases, BATCH_VERSIONS), ...batches(pinned, BATCH_VERSIONS)]) {
      await addVersions(tx, ctx, batch)
    }
    for (const status of new Set(reviewed.map(({ unsaved }) => unsaved.status))) {
      const documents = reviewed.filter(({ unsaved }) => unsaved.status === status).map(({ asDraft }) => asDraft)
      await setStatus(tx, ctx, documents, status)
    }
    return placeItems(tx, ctx, change)
  })
  for (const { base, version } of rows) for (const each of [base, version]) delete each?.unsaved
  await runAfterHooks(ctx, movesOf(reviewed))
  return release
}

type NewVersion = Parameters<typeof addVersions>[2][number] &
  Required<Pick<LocalVersion, 'unsaved'>> & { asDraft: DocumentState }

function newVersions(rows: ItemRow[], which: 'base' | 'version'): NewVersion[] {
  return rows.flatMap((row) => {
    const { document, base, parent } = row
    const { id, unsaved } = row[which] ?? {}
    if (!id || !unsaved || (which === 'base' && base === row.version)) return []
    const { content, sourceId, title } = unsaved
    const lineage = which === 'version' && base?.id !== id && { baseId: base?.id, parentId: parent?.id ?? base?.id }
    const version = { id, content, sourceId, setId: document.setId, details: { imported: true }, ...lineage }
    const current = { ...document.current, id, title, path: content.path, status: 'draft' } as const
    return { document, version: { ...version, purpose: 'release' }, unsaved, asDraft: { ...document, current } }
  })
}

/** Refuses if a page has been saved since the import read it, or another import has made the release. */
async function lockAsRead(tx: Queryable, ctx: Context, { id, exists, rows }: ReleaseChange): Promise<void> {
  await takeImportLock(tx, ctx)
  const drafts = new Set<string>()
  for (const batch of batches(rows.map(({ document }) => document.id).sort(), PAGES_PER_STATEMENT)) {
    for (const { current } of await lockDocuments(tx, ctx, batch)) drafts.add(current.id)
  }
  const isMade = !exists && (await tx.release.count({ where: { id } })) > 0
  if (isMade || rows.some(({ document }) => !drafts.has(document.current.id))) {
    throw new Refusal('STALE_VERSION', CHANGED_MEANWHILE)
  }
}

async function placeItems(tx: Queryable, ctx: Context, change: ReleaseChange): Promise<ReleaseFacts> {
  const { id, name, note, exists, rows, dating } = change
  const { time } = dating
  const release = await (exists ? lockOwnRelease(tx, ctx, { releaseId: id }) : openRelease(tx, ctx, { id, name, note }))
  // The items take their places on their pages' timelines at once, so that nothing is suspended on the way there.
  if (time) await tx.release.update({ where: { id }, data: { dueAt: time.at } })

  for (const batch of batches(rows, PAGES_PER_STATEMENT)) {
    const items = batch.map(({ document, version }) => ({ id: document.id, versionId: version?.id ?? null }))
    await writeItems(tx, ctx, release, items)
    // Each keeps the base that it was exported with, so that anything else which comes before it here is a changed base.
    const bases = Object.fromEntries(
      batch.flatMap(({ document, version, base }) => (version ? [[document.id, base?.id ?? null]] : [])),
    )
    await tx.$executeRaw`
      UPDATE schedules s SET base_id = (${jsonb(bases)}->>document_id::text)::uuid
      WHERE ${ofDocuments(Object.keys(bases))('s')} AND (${ofRelease(id)('s')}) IS TRUE`
    const records = batch.map(({ document, key, version }) => ({
      collection: document.collection,
      key,
      record: { ...EMPTY_RECORD, documentId: document.id, versionId: version?.id ?? null },
    }))
    await writeImportRecords(tx, records)
  }

  if (time) {
    const { blocked } = await countProblems(tx, ofRelease(id))
    const collectionIds = [...new Set(rows.map(({ document }) => document.collection.id))]
    const held = dating.held ?? (blocked > 0 ? 'imported_unready' : undefined)
    await armRelease(tx, ctx, { ...release, collectionIds }, { time, changedBase: 'suspends', held })
  }
  return findRelease(tx, ctx, id)
}
