import type { Context } from '@/lib/identity/access/context'
import { jsonb, sql, uuids, type Queryable, type Sql } from '@/lib/platform/db/sql'
import type { AuditAction } from './actions'

/** Where rows belong to several workspaces, the id is the name of a further column of theirs. */
type Author = Pick<Context, 'actor'> & { workspace: { id: string | Sql } }

interface AuditEntry {
  action: AuditAction
  /** The collections that the event concerns. Only those who may see one of them see the event. */
  collectionIds?: string[]
  document?: { id: string; title: string }
  details?: Record<string, unknown>
}

/** Writes one audit row, in the transaction of the change that it records. */
export async function recordEvent(tx: Queryable, author: Author, entry: AuditEntry): Promise<void> {
  const { action, collectionIds = [], document, details = {} } = entry
  const row = sql`
    SELECT ${uuids(collectionIds)}, ${document?.id ?? null}::uuid, ${document?.title ?? null}::text, ${jsonb(details)}`
  await tx.$executeRaw(recordEvents(author, action, row))
}

/**
 * The statement that writes an audit row for each row of `rows`, to end a `WITH` that makes the change.
 * `rows` selects, in order: an array of collection ids, the document's id, its title, and the details.
 */
export function recordEvents({ workspace, actor }: Author, action: AuditAction, rows: Sql, at?: Date): Sql {
  const details = actor.ci ? sql`details || ${jsonb({ ci: actor.ci })}` : sql`details`
  return sql`
    INSERT INTO audit_events
      (workspace_id, at, action, actor_type, actor_id, actor_name, collection_ids, document_id, document_title, details)
    SELECT ${workspace.id}::uuid, (SELECT coalesce(${at ?? null}::timestamp, utc_now())), ${action},
      ${actor.type}, ${actor.id}, ${actor.name}, collection_ids, document_id, document_title, ${details}
    FROM (${rows}) entry(collection_ids, document_id, document_title, details)`
}
