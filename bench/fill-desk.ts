import type { Context } from '@/lib/identity/access/context'
import { withConnection } from '@/lib/platform/db/connection'
import { DAY_MS } from '@/lib/platform/time/wall-time'
import { ofDocuments } from '@/lib/publishing/schedules/schedule-sql'
import { suspendSchedules } from '@/lib/publishing/schedules/suspend-schedules'
import { publishSetWise } from './baselines'
import { armAll, newIds, writeDrafts, type Stage } from './stage'

export interface DeskSize {
  documents: number
  schedules: number
  auditRows: number
}

/** Spreads the rows that `lib` wrote in a minute over time, as years of work would have. */
const SPREAD = [
  `UPDATE live_pages SET published_at = utc_now() - random() * interval '1500 days'`,
  `UPDATE schedules SET due_at = slot, ready_at = slot FROM (
    SELECT document_id AS id, date_trunc('hour', utc_now()) + interval '2 hours' + floor(random() * 8000) * interval '15 min' AS slot
    FROM schedules) spread WHERE document_id = id`,
  `INSERT INTO document_sets (id, workspace_id, name) SELECT gen_random_uuid(), id, 'Set ' || n FROM workspaces, generate_series(1, 40) n`,
  `UPDATE documents SET set_id = (SELECT array_agg(id) FROM document_sets)[1 + abs(hashtext(id::text) % 100)]`,
  `WITH past AS (
    INSERT INTO deployments (id, workspace_id, status, badge, initiator, planned_at, live_at, late_ms, attempts, created_at)
    SELECT gen_random_uuid(), workspace_id, 'live', 'Pages', '{"type":"system","id":"system","name":"System"}', at, at, 5, 1, at
    FROM (SELECT DISTINCT workspace_id, date_trunc('hour', published_at) AS at FROM live_pages) slots RETURNING id, planned_at
  ), pages AS (
    INSERT INTO deployment_pages (deployment_id, document_id, collection_id, version_id, from_status, title, path)
    SELECT past.id, document_id, collection_id, version_id, 'draft', path, path
    FROM past JOIN live_pages ON date_trunc('hour', published_at) = planned_at RETURNING deployment_id, collection_id
  )
  INSERT INTO deployment_counts SELECT deployment_id, collection_id, count(*) FROM pages GROUP BY 1, 2`,
  `INSERT INTO deliverables (id, workspace_id, title, day, document_id, collection_id)
  SELECT gen_random_uuid(), workspace_id, 'Copy for ' || path, published_at::date + 90, document_id, collection_id
  FROM live_pages WHERE random() < 0.1`,
]

const COPIED =
  'workspace_id, action, actor_type, actor_id, actor_name, collection_ids, document_id, document_title, details'

/** A workspace whose documents are all live. Some have a scheduled second version, and a tenth of those are suspended. */
export async function fillDesk(stage: Stage, size: DeskSize): Promise<{ ctx: Context; ids: string[] }> {
  const [ctx, ids] = [await stage.workspace('large'), newIds(size.documents)]
  await writeDrafts(ctx, ids, 1)
  await armAll(ctx, ids, Date.now())
  await publishSetWise(stage.databaseUrl, ctx)

  const scheduled = ids.slice(0, size.schedules)
  await writeDrafts(ctx, scheduled, 2)
  await armAll(ctx, scheduled, Date.now() + DAY_MS)
  const suspended = scheduled.slice(0, size.schedules / 10)
  await writeDrafts(ctx, suspended, 3)
  await ctx.db.transaction((tx) => suspendSchedules(tx, ctx, ofDocuments(suspended), 'edited'))

  const missing = size.auditRows - (await ctx.db.client.auditEvent.count())
  await withConnection(stage.databaseUrl, async (client) => {
    for (const statement of SPREAD) await client.query(statement)
    await client.query(`
      INSERT INTO audit_events (at, ${COPIED})
      SELECT utc_now() - interval '1 hour' - (${missing} - row_number() OVER ()) * interval '2 min', ${COPIED}
      FROM (SELECT audit_events.* FROM generate_series(1, 3), audit_events LIMIT ${missing}) earlier`)
    await client.query('VACUUM ANALYZE')
  })
  return { ctx, ids }
}
