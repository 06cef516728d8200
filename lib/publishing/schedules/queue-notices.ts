import { isArmed } from '@/lib/content/documents/schedule-progress'
import { followsHeldChange } from '@/lib/content/documents/timeline-sql'
import type { Context } from '@/lib/identity/access/context'
import { fragment, jsonb, sql, type Fragment, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { releaseAudience, releaseOwnerIds } from '@/lib/publishing/releases/release-sql'
import { ownerIdsOf } from './approval-sql'
import { titleConcerned } from './schedule-sql'

type Stop = 'cancelled' | 'approval_required'

const EARLIER_HELD = 'An earlier change to the same page waits for a person.'

/** What a notice of a schedule is about: its document or, for an item, its release. */
export const subjectId = fragment(
  (s) => sql`CASE WHEN ${s}.kind IS NULL THEN ${s}.release_id ELSE ${s}.document_id END`,
)

export const subjectKind = fragment((s) => sql`coalesce(${s}.kind::text, 'release')::subject_kind`)

/** An item as a notice of its release names it. */
export const itemJson = fragment(
  (s) =>
    sql`jsonb_build_object('documentId', ${s}.document_id, 'collectionId', ${s}.collection_id, 'title', ${titleConcerned(s)})`,
)

/**
 * The statement that queues a notice of each schedule in the common table `stopped`, for the sweep to send. A trigger would
 * not know the actor, and would also run for every cohort. The audit log does not say whose a revoked token was.
 */
export function queueNotices({ actor }: Context, kind: Stop, reason: string): Sql {
  return sql`
    INSERT INTO mishaps (kind, schedule_kind, collection_ids, subject_id, title, slot, owner_ids, actor, reason)
    SELECT ${kind}::notice_kind, ${subjectKind('s')}, ARRAY[s.collection_id], s.document_id, ${titleConcerned('s')}, s.due_at,
      ${ownerIdsOf('s')}, ${jsonb(actor)}, ${reason}
    FROM stopped s
    WHERE s.kind IS NOT NULL AND array_remove(${ownerIdsOf('s')}, ${actor.userId}) <> '{}'`
}

/** `queueNotices` for the releases that `where` picks, which still have their items and their date. */
export function queueReleaseNotices({ actor }: Context, kind: Stop, reason: string, where: Fragment): Sql {
  return sql`
    INSERT INTO mishaps (kind, schedule_kind, collection_ids, subject_id, title, slot, owner_ids, actor, reason)
    SELECT ${kind}::notice_kind, 'release', ${releaseAudience('r')}, r.id, r.name, r.due_at,
      ${releaseOwnerIds('r')}, ${jsonb(actor)}, ${reason}
    FROM releases r WHERE ${where('r')} AND array_remove(${releaseOwnerIds('r')}, ${actor.userId}) <> '{}'`
}

/** Warns the people of those armed schedules that `where` picks which follow a held change. A release is warned of once. */
export async function queueHeldWarnings(tx: Queryable, where: Fragment): Promise<void> {
  await tx.$executeRaw`
    WITH later AS MATERIALIZED (
      SELECT DISTINCT ON (subject_id, kind) *, ${subjectId('s')} AS subject_id FROM schedules s
      WHERE ${where('s')} AND (previous_id IS NOT NULL AND ${isArmed('s')} AND ${followsHeldChange('s')}) IS TRUE
      ORDER BY subject_id, kind, document_id
    )
    INSERT INTO mishaps (kind, schedule_kind, subject_id, slot, reason, collection_ids, title, owner_ids, item)
    SELECT 'earlier_held', ${subjectKind('s')}, subject_id, s.due_at, ${EARLIER_HELD}, subject.*
    FROM later s, LATERAL (
      SELECT ARRAY[s.collection_id], ${titleConcerned('s')}, ${ownerIdsOf('s')}, NULL::jsonb WHERE s.kind IS NOT NULL
      UNION ALL
      SELECT ${releaseAudience('r')}, r.name, ${releaseOwnerIds('r')}, ${itemJson('s')}
      FROM releases r WHERE r.id = s.release_id AND s.kind IS NULL
    ) subject`
}
