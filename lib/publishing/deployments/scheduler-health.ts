import { z } from 'zod'
import { goesOut } from '@/lib/content/documents/schedule-progress'
import type { Context } from '@/lib/identity/access/context'
import { collectionIdsWhereMay } from '@/lib/identity/access/permissions'
import { findDatabaseFault } from '@/lib/platform/db/database-fault'
import { fragment, ifGiven, iso, queryOne, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import type { Runtime } from '@/lib/platform/runtime'
import { isoSchema } from '@/lib/platform/schemas'
import { isReadySoon } from '@/lib/publishing/schedules/schedule-sql'
import { hasFailedToServe } from './deployment-sql'

const PROBLEMS = {
  never_swept: 'The scheduler has never run, so nothing will go out on time.',
  stalled: 'The scheduler has not run for over three minutes, so nothing will go out on time.',
  overdue: 'A page has been overdue for more than two minutes.',
}

/** Since when a schedule has been waiting to go out. A back-dated or late-confirmed one waits only from when it was armed. */
export const waitingSince = fragment((s) => sql`greatest(${s}.due_at, ${s}.authorized_at)`)

/** Whatever has been waiting since before this is long overdue. */
export const OVERDUE_CUTOFF = sql`(SELECT utc_now() - interval '2 minutes')`

/** The scheduler's health names no content, so anyone may see it. */
export const schedulerHealthSchema = z
  .object({
    ok: z.boolean(),
    problem: z
      .enum(['never_swept', 'stalled', 'overdue', 'migrations_missing', 'release_too_old', 'read_only', 'disk_full'])
      .nullable(),
    message: z.string(),
    sweeping: z.boolean().describe('Whether a sweep has run lately'),
    enabled: z.boolean().describe('False when the operator has turned scheduling off'),
    lastSweepAt: isoSchema.nullable(),
  })
  .meta({ id: 'SchedulerHealth' })

export type SchedulerHealth = z.output<typeof schedulerHealthSchema>

/** The health of the whole installation, for its operator. */
export function schedulerHealth(runtime: Runtime): Promise<SchedulerHealth> {
  return readHealth(runtime)
}

/** The scheduler's health for a member, to whom a page counts as overdue only if they may publish it, and so can act on it. */
export function schedulerHealthFor(ctx: Context): Promise<SchedulerHealth> {
  return readHealth(ctx, collectionIdsWhereMay(ctx, 'publish'))
}

async function readHealth(runtime: Runtime, collectionIds?: string[]): Promise<SchedulerHealth> {
  const { db, config } = runtime
  const { enabled } = config.scheduledPublication
  const fault = await findDatabaseFault(runtime)
  if (fault?.problem === 'migrations_missing' || fault?.problem === 'release_too_old') {
    return { ok: false, ...fault, sweeping: false, enabled, lastSweepAt: null }
  }
  const inCollections = ifGiven(collectionIds, (ids) => sql`collection_id = ANY(${uuids(ids)})`)
  const { lastSweepAt, sweeping, overdue } = await queryOne<{
    lastSweepAt: string | null
    sweeping: boolean
    overdue: boolean
  }>(
    db.client,
    sql`
      SELECT ${iso(sql`swept_at`)} AS "lastSweepAt", coalesce(swept_at > now - interval '3 minutes', FALSE) AS sweeping,
        EXISTS (
          SELECT FROM schedules s WHERE ${goesOut('s')} AND ${isReadySoon('s')} AND ${inCollections}
            AND ${waitingSince('s')} < ${OVERDUE_CUTOFF}
        ) OR EXISTS (
          SELECT FROM deployments d WHERE ${hasFailedToServe('d')} AND applied_at < ${OVERDUE_CUTOFF}
            AND EXISTS (SELECT FROM deployment_counts WHERE deployment_id = d.id AND ${inCollections})
        ) AS overdue
      FROM utc_now() now LEFT JOIN heartbeat ON TRUE`,
  )
  if (fault) return { ok: false, ...fault, sweeping, enabled, lastSweepAt }
  const problem = !lastSweepAt ? 'never_swept' : !sweeping ? 'stalled' : overdue ? 'overdue' : null
  const fine = enabled ? 'The scheduler is running.' : 'Scheduling is turned off on this server.'
  return { ok: !problem, problem, message: problem ? PROBLEMS[problem] : fine, sweeping, enabled, lastSweepAt }
}

/** Records the heartbeat that health is judged by. */
export async function recordSweep(db: Queryable): Promise<void> {
  await db.$executeRaw`
    INSERT INTO heartbeat (swept_at) VALUES (utc_now()) ON CONFLICT (id) DO UPDATE SET swept_at = excluded.swept_at`
}
