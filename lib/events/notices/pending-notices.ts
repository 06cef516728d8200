import type { Actor } from '@/lib/identity/access/actor'
import { fragment, iso, sql, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { hasOwnFailure } from '@/lib/publishing/deployments/fail-pages'
import { releaseAudience, releaseOwnerIds } from '@/lib/publishing/releases/release-sql'
import { ownerIdsOf } from '@/lib/publishing/schedules/approval-sql'
import { itemJson } from '@/lib/publishing/schedules/queue-notices'
import { titleConcerned } from '@/lib/publishing/schedules/schedule-sql'
import type { PageNotice } from './page-notice'
import { stillApplies } from './visible-notices'

export const UNREPORTED_FAILURES = sql`
  SELECT * FROM deployments d WHERE d.status = 'failed' AND NOT EXISTS (SELECT FROM reported_failures WHERE deployment_id = d.id)`

/** A row of the table `mishaps`. */
type PendingNotice = Omit<PageNotice, 'page' | 'causedBy'> &
  Omit<PageNotice['page'], 'cause'> & {
    actor: Actor | null
    reason: string
  }

/** Whether a row of `mishaps` warns of a held change, as an open notice does already. Each review of a timeline finds it again. */
const isRepeat = fragment(
  (m) => sql`CASE WHEN ${m}.kind = 'earlier_held' THEN EXISTS (
    SELECT FROM notices n JOIN notice_pages p ON p.notice_id = n.id AND p.subject_id = ${m}.subject_id
    WHERE n.topic IS NOT NULL AND (n.kind, n.schedule_kind, n.slot) = (${m}.kind, ${m}.schedule_kind, ${m}.slot)
      AND ${stillApplies('n', sql`p`)}) ELSE FALSE END`,
)

/** Takes, oldest first, the queued notices of what no schedule's state shows, such as a cancellation. */
export async function takePendingNotices(
  tx: Queryable,
  limit: number,
): Promise<{ notices: PageNotice[]; taken: number }> {
  await queueFailureNotices(tx)
  const pending = await tx.$queryRaw<(PendingNotice & { isRepeat: boolean })[]>`
    DELETE FROM mishaps m WHERE id = ANY(ARRAY(SELECT id FROM mishaps ORDER BY id LIMIT ${limit}))
    RETURNING kind::text, schedule_kind::text AS "scheduleKind", to_jsonb(collection_ids) AS "collectionIds",
      ${iso(sql`slot`)} AS slot, deployment_id AS "deploymentId", to_jsonb(owner_ids) AS "ownerIds",
      subject_id AS "subjectId", title, item, actor, reason, ${isRepeat('m')} AS "isRepeat"`
  const notices = pending.flatMap(({ subjectId, title, item, actor, reason, isRepeat, ...shared }) => {
    const page = { subjectId, title, item, cause: causeOf(shared.kind, actor, reason) }
    return isRepeat ? [] : { ...shared, causedBy: actor?.userId ?? null, page }
  })
  return { notices, taken: pending.length }
}

function causeOf(kind: PendingNotice['kind'], actor: Actor | null, reason: string): string {
  if (!actor) return reason
  return `${kind === 'cancelled' ? 'Cancelled' : 'Suspended'} by ${actor.name}. ${reason}`.trim()
}

/**
 * Queues a notice for each release, and each other page, of each newly failed deployment. On a built site the pages may be
 * committed already, with their schedules gone, and then the audit log says whose they were. An item is blamed only if
 * the rest of its release failed because of it.
 */
async function queueFailureNotices(tx: Queryable): Promise<void> {
  await tx.$executeRaw`
    WITH failed AS MATERIALIZED (${UNREPORTED_FAILURES}),
    reported AS (INSERT INTO reported_failures (deployment_id) SELECT id FROM failed)
    INSERT INTO mishaps (kind, schedule_kind, deployment_id, slot, collection_ids, subject_id, title, owner_ids, reason, item)
    SELECT 'failed'::notice_kind, CASE d.badge WHEN 'Removal' THEN 'unpublish' ELSE 'publish' END::subject_kind, d.id, d.planned_at,
      ARRAY[collection_id], document_id, title, array_remove(owner_ids, NULL), coalesce(last_error, d.error, ''), NULL::jsonb
    FROM failed d, LATERAL (
      SELECT collection_id, document_id, ${titleConcerned('s')} AS title, last_error,
        ${ownerIdsOf('s')} AS owner_ids
      FROM schedules s WHERE deployment_id = d.id AND kind IS NOT NULL
      UNION ALL
      SELECT p.collection_id, p.document_id, p.title, NULL, ARRAY[d.initiator->>'userId',
        ${personBehind(sql`details->'scheduledBy'`)}, ${personBehind(sql`details->'lastAuthorizedBy'`)}]
      FROM deployment_pages p LEFT JOIN LATERAL (
        SELECT details FROM audit_events WHERE document_id = p.document_id AND details->>'deploymentId' = d.id::text LIMIT 1
      ) audited ON TRUE
      WHERE p.deployment_id = d.id AND d.release_id IS NULL
    ) page
    UNION ALL
    SELECT 'failed'::notice_kind, 'release', d.id, r.due_at, ${releaseAudience('r')}, r.id, r.name, ${releaseOwnerIds('r')},
      CASE WHEN blamed.item IS NULL THEN coalesce(failure.error, d.error, '') ELSE 'A release goes out whole, and part of it was held back.' END,
      blamed.item
    FROM failed d CROSS JOIN LATERAL (
      SELECT release_id, count(*) AS items, count(*) FILTER (WHERE ${hasOwnFailure('s')}) AS own,
        min(target_id::text) FILTER (WHERE ${hasOwnFailure('s')}) AS first,
        CASE WHEN count(DISTINCT last_error) = 1 THEN min(last_error) END AS error
      FROM schedules s WHERE deployment_id = d.id AND kind IS NULL GROUP BY 1
      UNION ALL SELECT d.release_id, 0, 0, NULL, NULL WHERE d.applied_at IS NOT NULL
    ) failure JOIN releases r ON r.id = failure.release_id
    LEFT JOIN LATERAL (
      SELECT ${itemJson('s')} || jsonb_build_object('hasOthers', own > 1, 'error', s.last_error) AS item
      FROM schedules s WHERE target_id = failure.first::uuid AND (own < items OR items = 1)
    ) blamed ON TRUE`
}

/** The user id behind an actor in the audit log, which stores none for a token or a CI trust. */
function personBehind(actor: Sql): Sql {
  return sql`CASE ${actor}->>'type' WHEN 'user' THEN ${actor}->>'id'
    WHEN 'token' THEN (SELECT owner_id::text FROM api_tokens WHERE id = (${actor}->>'id')::uuid)
    WHEN 'ci' THEN (SELECT owner_id::text FROM ci_trusts WHERE id = (${actor}->>'id')::uuid) END`
}
