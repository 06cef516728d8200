import type { ReviewedVersion } from '@/lib/content/documents/document-state'
import type { Status } from '@/lib/content/documents/status'
import type { Context } from '@/lib/identity/access/context'
import { recordEvents } from '@/lib/identity/audit/record'
import { jsonb, sql, uuids, type Queryable } from '@/lib/platform/db/sql'

/** Gives the current versions of locked documents another status. The caller has checked the actor's permission. */
export async function setStatus(tx: Queryable, ctx: Context, documents: ReviewedVersion[], to: Status): Promise<void> {
  const moves = documents
    .filter(({ current }) => current.status !== to)
    .map(({ id, collection, current }) => ({
      id,
      collectionId: collection.id,
      title: current.title,
      details: { versionId: current.id, from: current.status, to },
    }))
  const audited = sql`
    SELECT ARRAY["collectionId"], id, title, details
    FROM jsonb_to_recordset(${jsonb(moves)}) AS move(id uuid, "collectionId" uuid, title text, details jsonb)`
  await tx.$executeRaw`
    WITH moved AS (
      UPDATE versions SET status = ${to}::status WHERE id = ANY(${uuids(moves.map(({ details }) => details.versionId))})
    )
    ${recordEvents(ctx, 'document.status_changed', audited)}`
}
