import { goesOut } from '@/lib/content/documents/schedule-progress'
import type { Actor } from '@/lib/identity/access/actor'
import type { Context } from '@/lib/identity/access/context'
import { fragment, sql, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { badgeOfGroup, type Badge } from './deployment-sql'
import type { PageCounts } from './page-counts'

/** A slot this little late still goes out by itself. Past that, all that is overdue goes out as one cohort. */
const OWN_SLOT_MS = 1_000

/** A sweep waits for a retry that is this near, even beyond its horizon. */
export const QUICK_RETRY_MS = 2_000

/** The cohort that a workspace must publish next, as far as planning needs to know. */
export interface NextCohort {
  workspaceId: string
  dueAt: Date
  readyAt: Date
  /** Until the cohort is ready, by the database's clock. Negative afterwards. */
  readyInMs: number
  size: number
  /** Who is running the workspace's job, if anyone is. */
  leasedBy: string | null
}

/** One workspace, or all but those with these slugs. */
type Scope = { workspaceId: string } | { except: string[] }

/** Each workspace's next cohort up to a horizon, those that have waited longest for a turn first. */
export function findNextCohorts(db: Queryable, horizon: Date, scope: Scope): Promise<NextCohort[]> {
  const inScope =
    'workspaceId' in scope
      ? sql`workspace_id = ${scope.workspaceId}::uuid`
      : sql`workspace_id <> ALL(${workspaceIdsOf(scope.except)})`
  return db.$queryRaw`
    SELECT next.workspace_id AS "workspaceId", due_at AS "dueAt", ready_at AS "readyAt", size,
      (extract(epoch FROM ready_at - now) * 1000)::float8 AS "readyInMs",
      CASE WHEN expires_at > now THEN holder END AS "leasedBy"
    FROM (
      SELECT DISTINCT ON (workspace_id) workspace_id, ready_at, min(due_at) AS due_at, count(*)::int AS size
      FROM schedules s
      WHERE ${goesOut('s')} AND due_at <= ${horizon}::timestamp
        AND ready_at <= (SELECT greatest(${horizon}::timestamp, utc_now() + ${QUICK_RETRY_MS} * interval '1 ms'))
        AND ${inScope}
      GROUP BY workspace_id, ready_at ORDER BY workspace_id, ready_at
    ) next
    CROSS JOIN utc_now() now
    LEFT JOIN leases ON leases.workspace_id = next.workspace_id
    ORDER BY expires_at NULLS FIRST`
}

/** An array of the ids of the workspaces with these slugs. */
export function workspaceIdsOf(slugs: string[]): Sql {
  return sql`ARRAY(SELECT id FROM workspaces WHERE slug = ANY(${slugs}::text[]))`
}

export interface Cohort {
  /** The target ids of its schedules, in the order to lock their documents in. */
  targetIds: string[]
  badge: Badge
  counts: PageCounts
  /** The cohort's earliest and latest instant. They differ only when it is overdue. */
  plannedAt: Date
  instant: Date
  /** When the cohort's first page could first have gone out. */
  expectedAt: Date
  /** Until the cohort may commit, by the database's clock. */
  readyInMs: number
  /** The deployment that the cohort's schedules name, as an undo's or after a failure, and their attempts so far. */
  deploymentId: string | null
  attempts: number
  /** The person who published the whole cohort by hand, if one did. */
  initiator: Actor | null
  /** The deployment that the whole cohort undoes, if there is one. */
  revertsId: string | null
  /** The named release that is the whole cohort, if one is. */
  releaseId: string | null
}

/**
 * The pages of the cohort that begins with `next`. The cohort limit takes them in the order of their timelines, and never
 * splits a release. Null if they have all gone since.
 */
export async function readCohort(db: Queryable, ctx: Context, next: NextCohort): Promise<Cohort | null> {
  const isCandidate = fragment((s) => sql`${s}.workspace_id = ${ctx.workspace.id}::uuid AND ${goesOut(s)}`)
  const columns = sql`document_id, collection_id, version_id, target_id, release_id, due_at, ready_at, authorized_at, attempts,
    CASE WHEN trigger = 'ready' THEN authorized_by END AS publisher`
  // The ids travel as one text: as 100,000 rows they would cost the server several times the memory.
  const [row] = await db.$queryRaw<(Omit<Cohort, 'targetIds'> & { targetIds: string })[]>`
    WITH head AS (
      SELECT deployment_id, CASE WHEN ready_at < now - ${OWN_SLOT_MS} * interval '1 ms' THEN now ELSE ready_at END AS until
      FROM utc_now() now, schedules s WHERE ${isCandidate('s')} AND ready_at <= ${next.readyAt}::timestamp ORDER BY ready_at LIMIT 1
    ), first AS MATERIALIZED (
      SELECT ${columns} FROM schedules s WHERE ${isCandidate('s')}
        AND ready_at <= (SELECT until FROM head) AND deployment_id IS NOT DISTINCT FROM (SELECT deployment_id FROM head)
      ORDER BY due_at, release_id NULLS FIRST, document_id LIMIT ${ctx.settings.cohortLimit}
    ), member AS MATERIALIZED (
      SELECT * FROM first WHERE release_id IS NULL
      UNION ALL SELECT ${columns} FROM schedules WHERE release_id = ANY(ARRAY(SELECT DISTINCT release_id FROM first))
        AND release_id IS NOT NULL
    ), whole AS (
      SELECT * FROM releases WHERE id = (SELECT min(release_id::text)::uuid FROM member HAVING count(release_id) = count(*)
        AND min(release_id::text) = max(release_id::text))
    )
    SELECT string_agg(target_id::text, ',' ORDER BY document_id) AS "targetIds", ${badgeOfGroup('member')} AS badge,
      (SELECT reverts_id FROM whole) AS "revertsId", (SELECT id FROM whole WHERE name IS NOT NULL) AS "releaseId",
      (SELECT json_object_agg(collection_id, pages) FROM (SELECT collection_id, count(*) AS pages FROM member GROUP BY 1) counted) AS counts,
      min(due_at) AS "plannedAt", max(due_at) AS instant, min(greatest(due_at, authorized_at)) AS "expectedAt",
      (extract(epoch FROM max(ready_at) - utc_now()) * 1000)::float8 AS "readyInMs",
      (SELECT deployment_id FROM head) AS "deploymentId", max(attempts) AS attempts,
      CASE WHEN count(publisher) = count(*) AND count(DISTINCT publisher) = 1 THEN min(publisher::text)::jsonb END AS initiator
    FROM member HAVING count(*) > 0`
  return row ? { ...row, targetIds: row.targetIds.split(',') } : null
}

/** The context that a cohort goes out under: in the name of its initiator if it has one, and otherwise the sweep's. */
export function asInitiator(ctx: Context, { initiator }: Cohort): Context {
  return { ...ctx, actor: initiator ?? ctx.actor }
}
