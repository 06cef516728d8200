import type { Actor } from '@/lib/identity/access/actor'
import { iso, sql, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { ownerIdsOf } from '@/lib/publishing/schedules/approval-sql'
import { titleConcerned } from '@/lib/publishing/schedules/schedule-sql'
import type { PageNotice } from './page-notice'

export const UNREPORTED_FAILURES = sql`
  SELECT * FROM deployments d WHERE d.status = 'failed' AND NOT EXISTS (SELECT FROM reported_failures WHERE deployment_id = d.id)`

/** A row of the table `mishaps`. */
type PendingNotice = Omit<PageNotice, 'page' | 'causedBy'> & {
  documentId: string
  title: string
  actor: Actor | null
  reason: string
}

/** Takes, oldest first, the queued notices of what no schedule's state shows, such as a cancellation. */
export async function takePendingNotices(tx: Queryable, limit: number): Promise<PageNotice[]> {
  await queueFailureNotices(tx)
  const pending = await tx.$queryRaw<PendingNotice[]>`
    DELETE FROM mishaps WHERE id = ANY(ARRAY(SELECT id FROM mishaps ORDER BY id LIMIT ${limit}))
    RETURNING kind::text, schedule_kind::text AS "scheduleKind", collection_id AS "collectionId",
      ${iso(sql`slot`)} AS slot, deployment_id AS "deploymentId", to_jsonb(owner_ids) AS "ownerIds",
      document_id AS "documentId", title, actor, reason`
  return pending.map(({ documentId, title, actor, reason, ...shared }) => ({
    ...shared,
    causedBy: actor?.userId ?? null,
    page: { documentId, title, cause: causeOf(shared.kind, actor, reason) },
  }))
}

function causeOf(kind: PendingNotice['kind'], actor: Actor | null, reason: string): string {
  if (!actor) return reason
  return `${kind === 'cancelled' ? 'Cancelled' : 'Suspended'} by ${actor.name}. ${reason}`.trim()
}

/**
 * Queues a notice for each page of each newly failed deployment. On a built site the pages may be committed already,
 * with their schedules gone, and then the audit log says whose they were.
 */
async function queueFailureNotices(tx: Queryable): Promise<void> {
  await tx.$executeRaw`
    WITH failed AS MATERIALIZED (${UNREPORTED_FAILURES}),
    reported AS (INSERT INTO reported_failures (deployment_id) SELECT id FROM failed)
    INSERT INTO mishaps (kind, schedule_kind, deployment_id, slot, collection_id, document_id, title, owner_ids, reason)
    SELECT 'failed', CASE d.badge WHEN 'Removal' THEN 'unpublish' ELSE 'publish' END::schedule_kind, d.id, d.planned_at,
      collection_id, document_id, title, array_remove(owner_ids, NULL), coalesce(last_error, d.error, '')
    FROM failed d, LATERAL (
      SELECT collection_id, document_id, ${titleConcerned('s')} AS title, last_error,
        ${ownerIdsOf('s')} AS owner_ids
      FROM schedules s WHERE deployment_id = d.id
      UNION ALL
      SELECT p.collection_id, p.document_id, p.title, NULL, ARRAY[d.initiator->>'userId',
        ${personBehind(sql`details->'scheduledBy'`)}, ${personBehind(sql`details->'lastAuthorizedBy'`)}]
      FROM deployment_pages p LEFT JOIN LATERAL (
        SELECT details FROM audit_events WHERE document_id = p.document_id AND details->>'deploymentId' = d.id::text LIMIT 1
      ) audited ON TRUE
      WHERE p.deployment_id = d.id
    ) page`
}

/** The user id behind an actor in the audit log, which stores none for a token or a CI trust. */
function personBehind(actor: Sql): Sql {
  return sql`CASE ${actor}->>'type' WHEN 'user' THEN ${actor}->>'id'
    WHEN 'token' THEN (SELECT owner_id::text FROM api_tokens WHERE id = (${actor}->>'id')::uuid)
    WHEN 'ci' THEN (SELECT owner_id::text FROM ci_trusts WHERE id = (${actor}->>'id')::uuid) END`
}
