import type { Context } from '@/lib/access/context'
import { may } from '@/lib/access/permissions'
import { recordEach } from '@/lib/audit/record'
import type { DocumentState } from '@/lib/content/document-state'
import { Refusal } from '@/lib/core/refusal'
import { iso, jsonb, sql, uuids, type Queryable, type Sql } from '@/lib/db/sql'

const SUSPENSIONS = {
  edited: 'The document was edited after it was scheduled.',
  rules_tightened: "The collection's rules changed, and this version no longer qualifies.",
}

const CANCELLATIONS = {
  requested: 'It was cancelled by hand.',
  published: 'The document was published by hand.',
  moved_back: 'The document was moved back in review.',
  archived: 'The document was archived.',
  unpublished: 'The document was unpublished.',
  deleted: 'The document was deleted.',
}

function audited(cause: string, reason: string): Sql {
  return sql`
    SELECT ARRAY[s.collection_id], s.document_id, v.title, jsonb_build_object(
      'cause', ${cause}::text, 'reason', ${reason}::text, 'versionId', s.version_id, 'publishAt', ${iso(sql`s.due_at`)},
      'scheduledBy', s.scheduled_by - 'userId', 'lastAuthorizedBy', s.authorized_by - 'userId')
    FROM disarmed s JOIN versions v ON v.id = s.version_id`
}

/** Stops the locked documents' publications until someone confirms them. It needs no ability: it is what an edit does. */
export async function suspendSchedules(
  tx: Queryable,
  ctx: Context,
  documentIds: string[],
  cause: keyof typeof SUSPENSIONS,
): Promise<void> {
  const reason = SUSPENSIONS[cause]
  await tx.$executeRaw`
    WITH disarmed AS (
      UPDATE schedules SET state = 'needs_reconfirm', ready_at = due_at, deployment_id = NULL,
        suspension = ${jsonb({ reason, by: ctx.actor })} || jsonb_build_object('at', ${iso(sql`utc_now()`)})
      WHERE document_id = ANY(${uuids(documentIds)}) AND kind = 'publish' AND state <> 'needs_reconfirm'
      RETURNING *
    )
    ${recordEach(ctx, 'schedule.suspended', audited(cause, reason))}`
}

/** Whatever would cancel a schedule needs the right to publish. */
export function requireMayCancel(ctx: Context, { scheduled, collection }: DocumentState): void {
  if (!scheduled || may(ctx, 'publish', collection)) return
  throw new Refusal('FORBIDDEN', `Only someone who may publish in ${collection.name} can do that to this document now.`)
}

/** Cancels whatever schedules the locked documents have, with the reason in the audit log. */
export async function cancelSchedules(
  tx: Queryable,
  ctx: Context,
  documents: DocumentState[],
  cause: keyof typeof CANCELLATIONS,
): Promise<void> {
  for (const document of documents) requireMayCancel(ctx, document)
  await tx.$executeRaw`
    WITH disarmed AS (
      DELETE FROM schedules WHERE document_id = ANY(${uuids(documents.map(({ id }) => id))}) AND kind = 'publish'
      RETURNING *
    )
    ${recordEach(ctx, 'schedule.cancelled', audited(cause, CANCELLATIONS[cause]))}`
}
