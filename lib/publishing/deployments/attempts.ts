import { v7 as uuid } from 'uuid'
import type { Context } from '@/lib/identity/access/context'
import { jsonb, queryOne, sql, type Queryable } from '@/lib/platform/db/sql'
import { asInitiator, workspacesOf, type Cohort } from './cohorts'
import { pendingSchedules } from './deployment-sql'
import { setPageCounts } from './record-deployment'

/** One try at publishing a cohort. */
export interface Attempt {
  deploymentId: string
  /** From 1. */
  number: number
  /** No page in it is due later than this. */
  instant: Date
}

/**
 * Counts an attempt before it is made, so that one which dies is on record too. It reuses the row of the deployment
 * that failed with this cohort, or that a dead worker left waiting for it. An overdue cohort may have lost
 * its earliest page since, so a row made when the rest were already due is theirs too.
 */
export async function openAttempt(tx: Queryable, ctx: Context, cohort: Cohort): Promise<Attempt> {
  const { plannedAt, instant } = cohort
  const earlier = cohort.deploymentId
    ? sql`id = ${cohort.deploymentId}::uuid AND status IN ('queued', 'waiting', 'failed') AND applied_at IS NULL`
    : sql`status = 'waiting' AND applied_at IS NULL AND planned_at <= ${instant}::timestamp
        AND greatest(planned_at, created_at) >= ${plannedAt}::timestamp`

  const { id, attempts } = await queryOne<{ id: string; attempts: number }>(
    tx,
    sql`
      INSERT INTO deployments (id, workspace_id, status, badge, initiator, planned_at, attempts, reverts_id)
      VALUES (
        coalesce((SELECT id FROM deployments WHERE workspace_id = ${ctx.workspace.id}::uuid AND ${earlier} LIMIT 1), ${uuid()}::uuid),
        ${ctx.workspace.id}::uuid, 'waiting', ${cohort.badge}::deployment_badge, ${jsonb(asInitiator(ctx, cohort).actor)},
        ${plannedAt}::timestamp, ${cohort.attempts + 1}, ${cohort.revertsId}::uuid)
      ON CONFLICT (id) DO UPDATE
        SET attempts = deployments.attempts + 1, planned_at = excluded.planned_at, badge = excluded.badge
      RETURNING id, attempts`,
  )
  await setPageCounts(tx, id, cohort.counts)
  return { deploymentId: id, number: attempts, instant }
}

/** Closes the deployments that no job is running and whose pages have all been withdrawn. A built site closes its own. */
export async function supersedeAbandoned(db: Queryable, builtSlugs: string[]): Promise<void> {
  await db.$executeRaw`
    UPDATE deployments SET status = 'superseded' WHERE id IN (
      SELECT id FROM deployments d WHERE d.status IN ('queued', 'building', 'waiting')
        AND NOT (d.workspace_id = ANY(${workspacesOf(builtSlugs)}) AND (d.applied_at IS NOT NULL
          OR EXISTS (SELECT FROM builds WHERE id = d.build_id AND state IN ('queued', 'building', 'waiting'))))
        AND NOT EXISTS (SELECT FROM leases WHERE workspace_id = d.workspace_id AND expires_at > (SELECT utc_now()))
        AND NOT EXISTS (SELECT FROM ${pendingSchedules('d')} s)
      FOR UPDATE SKIP LOCKED)`
}
