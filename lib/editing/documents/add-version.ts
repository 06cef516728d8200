import { isDeepStrictEqual } from 'node:util'
import { toContent, type Content } from '@/lib/content/documents/content'
import type { DocumentState } from '@/lib/content/documents/document-state'
import { lastLiveVersion } from '@/lib/content/documents/timeline-sql'
import { writeVersions, type NewVersion } from '@/lib/content/documents/write-versions'
import type { Context } from '@/lib/identity/access/context'
import { fragment, sql, uuids, type Fragment, type Queryable } from '@/lib/platform/db/sql'
import { ofDocuments } from '@/lib/publishing/schedules/schedule-sql'
import { suspendSchedules } from '@/lib/publishing/schedules/suspend-schedules'

type Addition = Omit<NewVersion, 'documentId' | 'collectionId' | 'number'>

export function addVersion(tx: Queryable, ctx: Context, document: DocumentState, version: Addition): Promise<void> {
  return addVersions(tx, ctx, [{ document, version }])
}

/**
 * Gives locked documents a new version each. Unless it has a purpose it is their draft, made from the current version,
 * and suspends whatever had pinned that, so that no edit goes out unreviewed.
 */
export async function addVersions(
  tx: Queryable,
  ctx: Context,
  additions: { document: DocumentState; version: Addition }[],
): Promise<void> {
  // An edit of a version that was undone is meant to bring it back, so that version is not its base.
  const found = await tx.$queryRaw<{ id: string; number: number; parentId: string; baseId: string | null }[]>`
    SELECT d.id, (SELECT max(number) FROM versions WHERE document_id = d.id) AS number, d.current_version_id AS "parentId",
      (SELECT base_of(id, ${lastLiveVersion('d')}, NULL) FROM versions
        WHERE id = d.current_version_id AND went_live_at IS NOT NULL AND id <> ${lastLiveVersion('d')}) AS "baseId"
    FROM documents d WHERE d.id = ANY(${uuids(additions.map(({ document }) => document.id))})`
  const last = new Map(found.map((each) => [each.id, each]))
  const versions = additions.map(({ document: { id, collection }, version }) => ({
    ...version,
    parentId: version.parentId ?? last.get(id)?.parentId,
    baseId: version.purpose ? version.baseId : (version.baseId ?? last.get(id)?.baseId),
    documentId: id,
    collectionId: collection.id,
    number: (last.get(id)?.number ?? 0) + 1,
  }))
  await writeVersions(tx, ctx, 'document.updated', versions)

  const drafted = additions.filter(({ version }) => !version.purpose).map(({ document }) => document)
  const ids = drafted.map(({ id }) => id)
  const pins = fragment((s) => sql`${ofDocuments(ids)(s)} AND ${s}.pins_draft`)
  if (drafted.some(({ releases }) => releases.length > 0)) await leaveUndatedPins(tx, pins)
  if (ids.length > 0) await suspendSchedules(tx, ctx, pins, 'edited')
}

/** A release with no date keeps the version that it pinned. One with a date offers the new draft, so its fingerprint changes. */
async function leaveUndatedPins(tx: Queryable, pins: Fragment): Promise<void> {
  await tx.$executeRaw`
    WITH kept AS (UPDATE schedules s SET pins_draft = FALSE WHERE ${pins('s')} AND state IS NULL)
    UPDATE releases SET revision = revision + 1
    WHERE id IN (SELECT release_id FROM schedules s WHERE ${pins('s')} AND state IS NOT NULL)`
}

export function isSameContent(a: Content, b: Content): boolean {
  return isDeepStrictEqual(toContent(a), toContent(b))
}
