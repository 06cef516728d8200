import { v5 as uuidOf } from 'uuid'
import { offeredVersion } from '@/lib/content/documents/timeline-sql'
import type { Context } from '@/lib/identity/access/context'
import { mayPublishAnywhere, whyMayNot } from '@/lib/identity/access/permissions'
import { batches } from '@/lib/platform/batches'
import { databaseNow } from '@/lib/platform/db/clock'
import { yieldToEventLoop } from '@/lib/platform/event-loop'
import { isRefusal } from '@/lib/platform/refusal'
import { quoted } from '@/lib/platform/words'
import {
  hasGoneOut,
  releaseFactColumns,
  whyNotOwnRelease,
  type ReleaseFacts,
} from '@/lib/publishing/releases/find-release'
import { ofRelease } from '@/lib/publishing/schedules/schedule-sql'
import type { ReleaseEntries } from '@/lib/transfer/import/entry'
import type { ExportedItem, ExportedRelease } from '@/lib/transfer/import/presstime/format'
import type { ImportItem } from '@/lib/transfer/import/result'
import { decideDating, NOT_READY, wouldBlock, type Dating, type ItemRow, type Placed } from './decide-release'
import { digest, readImportRecords } from './import-records'
import { loadReleaseVersions, type Imported, type LocalVersion } from './release-versions'
import type { ImportRun } from './row'
import { writeRelease } from './write-release'

const BATCH_ITEMS = 100

/** How much of a release's id, which starts with the time of its making, every copy of it has. */
const SHARED_PART = 19

interface ReleaseRun extends ImportRun, Imported {
  entries: ReleaseEntries
  placed: Placed
}

/**
 * Brings an export's releases in, after their pages, and gives a row of the report for each item. A release that is here
 * already keeps its name and its date, and takes only the items that are new or have changed in the file.
 */
export async function applyReleases(
  run: ImportRun,
  entries: ReleaseEntries,
  imported: Imported,
  firstRow: number,
): Promise<{ items: ImportItem[]; warnings: string[] }> {
  const whole: ReleaseRun = { ...run, ...imported, entries, placed: new Map() }
  const items: ImportItem[] = []
  const warnings: string[] = []
  for (const release of entries.releases) {
    const reported = release.items.map((each, index) => itemOf(whole, release, each, firstRow + items.length + index))
    const warning = await applyRelease(whole, release, reported)
    if (warning) warnings.push(`${quoted(release.name)}: ${warning}`)
    for (const item of reported) items.push(item)
  }
  return { items, warnings }
}

function itemOf(run: ReleaseRun, release: ExportedRelease, item: ExportedItem, row: number): ImportItem {
  const { name, publishAt, timeZone } = release
  const document = run.documents.get(item.id)
  const version = run.entries.versions.get(item.versionId ?? '')
  const at = publishAt && new Date(publishAt).toISOString()
  return {
    row,
    file: version?.file,
    title: version?.title ?? document?.current.title ?? null,
    collection: document?.collection.path ?? item.collection,
    path: item.path,
    documentId: run.options.dryRun ? undefined : document?.id,
    outcome: 'unchanged',
    ...(item.versionId ? { publishAt: at } : { unpublishAt: at }),
    timeZone,
    defaults: [],
    notes: [`${item.versionId ? 'In' : 'A takedown in'} the release ${quoted(name)}.`],
  }
}

/** Fills in the report's rows for one release, and gives what must be said of it as a whole. */
async function applyRelease(
  run: ReleaseRun,
  release: ExportedRelease,
  items: ImportItem[],
): Promise<string | undefined> {
  const { ctx, options } = run
  const here = await findCopy(ctx, release.id)
  if (!mayPublishAnywhere(ctx)) return stopAll(items, 'skipped', 'Only someone who may publish can import a release.')
  const notOwn = here && whyNotOwnRelease(ctx, here)
  if (notOwn) return stopAll(items, 'skipped', notOwn)

  const found = await findRows(run, release, items)
  const rows = here ? await changedRows(ctx, here, found) : found
  const reported = rows.map(({ item }) => item)
  if (here?.isApplied) return rows.length > 0 ? stopAll(reported, 'skipped', hasGoneOut(here)) : undefined
  if (here ? rows.length === 0 : rows.length === 0 && items.length > 0) return undefined

  const dating = here ? addingTo(here) : decideDating(run, release, rows, await databaseNow(ctx.db.client))
  const at = dating.time?.at.toISOString()
  let isReady = !at || !rows.some((row) => wouldBlock(row, at, run.placed))
  if (!options.dryRun) {
    const id = here?.id ?? release.id.slice(0, SHARED_PART) + uuidOf(release.id, ctx.workspace.id).slice(SHARED_PART)
    try {
      const change = { ...release, id, exists: here !== undefined, rows, dating }
      isReady = (await writeRelease(ctx, run.images, change)).state !== 'needs_reconfirm'
    } catch (error) {
      if (!isRefusal(error)) throw error
      return stopAll(reported, error.code === 'STALE_VERSION' ? 'skipped' : 'error', error.sentence)
    }
  }

  const reason = dating.reason ?? (isReady ? undefined : NOT_READY)
  const { unlessAsked, needsApproval } = dating
  for (const { item, document, version } of rows) {
    Object.assign(
      item,
      at && !reason ? { outcome: 'scheduled', needsApproval } : { outcome: 'draft', reason, unlessAsked },
    )
    if (at && version) run.placed.set(document.id, { at, versionId: version.id })
  }
  return reason
}

function addingTo({ state }: ReleaseFacts): Dating {
  return state === 'planning'
    ? {}
    : { reason: 'The release is here already, and with this change needs re-confirmation.' }
}

function stopAll(items: ImportItem[], outcome: 'skipped' | 'error', reason: string): string {
  for (const item of items) Object.assign(item, { outcome, reason })
  return reason
}

/** The release that this workspace has of an exported one: itself, or a copy that an import made. */
async function findCopy({ db, workspace }: Context, id: string): Promise<ReleaseFacts | undefined> {
  const [release] = await db.client.$queryRaw<ReleaseFacts[]>`
    SELECT ${releaseFactColumns('r')} FROM releases r
    WHERE workspace_id = ${workspace.id}::uuid AND name IS NOT NULL AND starts_with(id::text, ${id.slice(0, SHARED_PART)})`
  return release
}

/** The items whose pages and versions are here. Each of the others is given its reason. */
async function findRows(run: ReleaseRun, release: ExportedRelease, items: ImportItem[]): Promise<ItemRow[]> {
  const rows: ItemRow[] = []
  const pairs = release.items.map((entry, index) => ({ entry, item: items[index] as ImportItem }))
  for (const batch of batches(pairs, BATCH_ITEMS)) {
    const pages = batch.flatMap(({ entry, item }) => {
      const document = run.documents.get(entry.id)
      const reason = document ? whyMayNot(run.ctx, 'publish', document.collection) : 'Its page could not be imported.'
      if (reason) stopAll([item], 'skipped', reason)
      return document && !reason ? { entry, item, document } : []
    })
    const wanted = pages.flatMap(({ entry, document }) =>
      [entry.baseId, entry.versionId].flatMap((id = '') => {
        const version = run.entries.versions.get(id)
        return version?.documentId === entry.id ? { id, version, document } : []
      }),
    )
    await loadReleaseVersions(run, run, wanted)

    const found = pages.flatMap(({ entry, item, document }): ItemRow | [] => {
      const local = (id = ''): LocalVersion | undefined => {
        const version = run.versions.get(id)
        return typeof version === 'object' && version.documentId === document.id ? version : undefined
      }
      const [version, base, parent] = [local(entry.versionId), local(entry.baseId), local(entry.parentId)]
      if (version || !entry.versionId) {
        return { item, document, key: digest('release', release.id, entry.id), version, base, parent }
      }
      const refusal = run.versions.get(entry.versionId)
      stopAll([item], 'error', typeof refusal === 'string' ? refusal : 'Its version could not be imported.')
      return []
    })
    const keys = found.map(({ document, key }) => ({ collection: document.collection, key }))
    const records = await readImportRecords(run.ctx.db.client, keys)
    rows.push(...found.map((row, index) => ({ ...row, record: records[index] })))
    await yieldToEventLoop()
  }
  return rows
}

/** The rows that say neither what the release has, or went out with, nor what they said at their last import. */
async function changedRows({ db }: Context, { id }: ReleaseFacts, rows: ItemRow[]): Promise<ItemRow[]> {
  const items = await db.client.$queryRaw<{ documentId: string; versionId: string | null }[]>`
    SELECT document_id AS "documentId", ${offeredVersion('s')} AS "versionId" FROM schedules s WHERE ${ofRelease(id)('s')}
    UNION ALL SELECT document_id, version_id FROM deployment_pages
    WHERE deployment_id = (SELECT deployment_id FROM releases WHERE id = ${id}::uuid)`
  const pinned = new Map(items.map(({ documentId, versionId }) => [documentId, versionId]))
  return rows.filter(
    ({ document, version, record }) => ![pinned.get(document.id), record?.versionId].includes(version?.id ?? null),
  )
}
