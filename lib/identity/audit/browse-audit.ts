import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { uuids } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import type { Page, Paging } from '@/lib/platform/paging'
import { isUuid } from '@/lib/platform/schemas'
import type { AuditFilter } from './find-events'
import { countEvents, listAuditSchema, readAudit, type AuditView } from './list-audit'

export interface AuditRow extends AuditView {
  /** Where the event's document is, or was when deleted, such as `news/report`. It tells apart pages with one title. */
  address: string | null
  /** Whether the event is about a release that has not been deleted. */
  releaseExists: boolean
}

/** Lists events for the Audit screen, which asks every few seconds and so does not count a long log to its end. */
export const browseAudit = operation({
  input: listAuditSchema,
  desk: 'query',
  async run(ctx, input: AuditFilter & Paging): Promise<Page<AuditRow>> {
    const { items, nextCursor } = await readAudit(ctx, input)
    const counted = await countEvents(ctx, input, LIMITS.auditRowsCounted + 1)
    const addresses = await readAddresses(ctx, [...new Set(items.flatMap(({ documentId }) => documentId ?? []))])
    const releaseIds = await findReleases(ctx, items)
    return {
      items: items.map((row) => ({
        ...row,
        address: addresses.get(row.documentId) ?? null,
        releaseExists: releaseIds.has(row.details.releaseId),
      })),
      nextCursor,
      total: Math.min(counted, LIMITS.auditRowsCounted),
      beyondTotal: counted > LIMITS.auditRowsCounted,
    }
  },
})

async function findReleases({ db, workspace }: Context, rows: AuditView[]): Promise<Set<unknown>> {
  const ids = rows.map(({ details }) => String(details.releaseId)).filter(isUuid)
  if (ids.length === 0) return new Set()
  const found = await db.client.release.findMany({
    where: { id: { in: ids }, workspaceId: workspace.id },
    select: { id: true },
  })
  return new Set(found.map(({ id }) => id))
}

async function readAddresses({ db }: Context, documentIds: string[]): Promise<Map<string | null, string>> {
  const rows = await db.client.$queryRaw<{ id: string; address: string }[]>`
    SELECT wanted.id, concat_ws('/', (SELECT path FROM collections WHERE id = collection_id), path) AS address
    FROM unnest(${uuids(documentIds)}) wanted(id), LATERAL (
      SELECT collection_id, (SELECT path FROM versions WHERE id = current_version_id) FROM documents WHERE id = wanted.id
      UNION ALL
      SELECT collection_ids[1], details->>'path' FROM audit_events WHERE document_id = wanted.id AND action = 'document.deleted'
      LIMIT 1) found`
  return new Map(rows.map(({ id, address }) => [id, address]))
}
