import type { DocumentState } from '@/lib/content/documents/document-state'
import { readDocumentAt, type DocumentView } from '@/lib/content/documents/document-view'
import { requireReadable } from '@/lib/content/documents/read-document'
import { isBefore, verbToMove, whyCannotMove } from '@/lib/content/documents/status'
import type { Context } from '@/lib/identity/access/context'
import { requireMay } from '@/lib/identity/access/permissions'
import type { ReviewStatus } from '@/lib/identity/access/review-statuses'
import { fragment, sql, type Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { isUuid } from '@/lib/platform/schemas'
import { changeWithHooks, currentVersionChange } from '@/lib/publishing/deployments/status-hooks'
import { suspendSchedules } from '@/lib/publishing/schedules/suspend-schedules'
import { setStatus } from './set-status'

/** A pending version that is no draft, as a document's `current` would be. Null if the document has no such version. */
export async function findPendingVersion(
  db: Queryable,
  documentId: string,
  versionId: string,
): Promise<DocumentState['current'] | null> {
  if (!isUuid(documentId) || !isUuid(versionId)) return null
  const [version] = await db.$queryRaw<DocumentState['current'][]>`
    SELECT v.id, v.number, v.status::text, v.path, v.title, v.source_id AS "sourceId"
    FROM versions v JOIN documents d ON d.id = v.document_id
    WHERE v.id = ${versionId}::uuid AND d.id = ${documentId}::uuid AND v.id <> d.current_version_id
      AND EXISTS (SELECT FROM schedules WHERE version_id = v.id AND NOT pins_draft AND (kind IS NULL OR v.purpose = 'schedule'))`
  return version ?? null
}

/** Moves a release's version, or a kept one that was edited, through review. A move back suspends what pins it. */
export function reviewPendingVersion(
  ctx: Context,
  documentId: string,
  version: DocumentState['current'],
  to: ReviewStatus,
): Promise<DocumentView> {
  return changeWithHooks(ctx, documentId, {
    check(document) {
      requireMay(ctx, verbToMove(to, { isLive: false }), document.collection)
      const reason = whyCannotMove(version.status, to)
      if (reason) throw new Refusal('INVALID_TRANSITION', reason)
      return currentVersionChange({ ...document, current: version }, to)
    },
    async apply(tx, document) {
      if ((await findPendingVersion(tx, documentId, version.id))?.status !== version.status) {
        throw new Refusal('STALE_VERSION', 'This version has changed since you loaded it. Look at it again first.')
      }
      await setStatus(tx, ctx, [{ ...document, current: version }], to)
      const pins = fragment((s) => sql`${s}.version_id = ${version.id}::uuid`)
      if (isBefore(to, version.status)) await suspendSchedules(tx, ctx, pins, 'moved_back')
      await requireReadable(tx, ctx, documentId)
      return readDocumentAt(tx, ctx, documentId, version.id)
    },
  })
}
