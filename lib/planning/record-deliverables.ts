import type { Context } from '@/lib/identity/access/context'
import type { AuditAction } from '@/lib/identity/audit/actions'
import { recordEvents } from '@/lib/identity/audit/record'
import { jsonb, sql, uuids, type Queryable } from '@/lib/platform/db/sql'

/** Writes an audit row for each of these deliverables as it now stands. `details` adds to each row, by the deliverable's id. */
export async function recordDeliverables(
  tx: Queryable,
  ctx: Context,
  action: Extract<AuditAction, `deliverable.${string}`>,
  ids: string[],
  details: Record<string, object> = {},
): Promise<void> {
  const rows = sql`
    SELECT array_remove(ARRAY[p.collection_id], NULL), p.document_id, v.title,
      jsonb_build_object('deliverableId', p.id, 'title', p.title, 'day', p.day, 'ownerId', p.owner_id) || coalesce(${jsonb(details)} -> p.id::text, '{}')
    FROM deliverables p LEFT JOIN documents d ON d.id = p.document_id LEFT JOIN versions v ON v.id = d.current_version_id
    WHERE p.id = ANY(${uuids(ids)}) ORDER BY p.id`
  await tx.$executeRaw(recordEvents(ctx, action, rows))
}
