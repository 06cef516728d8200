/**
 * A deployment's states, and every statement that writes one. No other module writes `deployments`.
 *
 *   queued      waits for the sweep: for its build, its approval, or a quick retry
 *   building    on a built site: its commit is being made and built
 *   waiting     is ready, and waits for its instant or for its site to be switched
 *   failed      has used up its quick attempts, and is tried again now and then
 *   live        readers have it. Final
 *   superseded  has no page left, or its build was given up. Final
 *
 * On a built site a deployment is also *applied* once the database has its pages. It is live when the site has them too.
 */
import { v7 as uuid } from 'uuid'
import type { Actor } from '@/lib/identity/access/actor'
import type { Context } from '@/lib/identity/access/context'
import { recordEvent, recordEvents } from '@/lib/identity/audit/record'
import { iso, jsonb, queryOne, sql, uuids, type Prisma, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { countsAsFailed, retryDelayMs, type Attempt } from './attempts'
import { asInitiator, workspaceIdsOf, type Cohort } from './cohorts'
import {
  badgeOfGroup,
  isInDecidedBuild,
  isUnfinished,
  isUnserved,
  pendingSchedules,
  type Badge,
} from './deployment-sql'
import { setPageCounts, type PageCounts } from './page-counts'

export const DEPLOYMENT_STATUSES = ['queued', 'building', 'waiting', 'live', 'failed', 'superseded'] as const

export type DeploymentStatus = (typeof DEPLOYMENT_STATUSES)[number]

/** A build carries the deployments whose `build_id` names it. `deploymentId` is that of its own cohort, if it has one. */
type Carrier = Pick<Prisma.BuildGetPayload<object>, 'id' | 'state' | 'deploymentId' | 'attempts'>

interface NewDeployment {
  badge: Badge
  plannedAt: Date
  revertsId?: string
  note?: string
  attempts?: number
  /** The database has its pages from this transaction on, and only a built site has yet to follow. */
  isApplied?: boolean
}

/** New → queued, in the actor's name. Gives the id. */
export async function queueDeployment(tx: Queryable, ctx: Context, deployment: NewDeployment): Promise<string> {
  const { badge, plannedAt, revertsId = null, note = null, attempts = 0, isApplied } = deployment
  const [id, appliedAt] = [uuid(), isApplied ? plannedAt : null]
  await tx.$executeRaw`
    INSERT INTO deployments (id, workspace_id, status, badge, initiator, planned_at, attempts, reverts_id, note, applied_at, ready_at)
    VALUES (${id}::uuid, ${ctx.workspace.id}::uuid, 'queued', ${badge}::deployment_badge, ${jsonb(ctx.actor)},
      ${plannedAt}::timestamp, ${attempts}, ${revertsId}::uuid, ${note}, ${appliedAt}::timestamp, ${appliedAt}::timestamp)`
  return id
}

/**
 * New → waiting, or one more attempt of the cohort's earlier deployment: the one that its schedules name, or one that was
 * left waiting with some of its targets. An attempt is counted before it is made, so that one which dies is on record too.
 * The targets are stored as one value, since a mark on each schedule would add a write to every page of a cohort.
 */
export async function beginAttempt(tx: Queryable, ctx: Context, cohort: Cohort): Promise<Attempt> {
  const { plannedAt, instant } = cohort
  const isEarlier = cohort.deploymentId
    ? sql`id = ${cohort.deploymentId}::uuid AND status IN ('queued', 'waiting', 'failed')`
    : sql`status = 'waiting' AND EXISTS (SELECT unnest(target_ids) INTERSECT SELECT unnest(cohort.ids))`
  const { id, attempts } = await queryOne<{ id: string; attempts: number }>(
    tx,
    sql`
      INSERT INTO deployments (id, workspace_id, status, badge, initiator, planned_at, instant, target_ids, attempts, reverts_id, release_id)
      SELECT
        coalesce(
          (SELECT id FROM deployments WHERE workspace_id = ${ctx.workspace.id}::uuid AND applied_at IS NULL AND ${isEarlier} LIMIT 1),
          ${uuid()}::uuid),
        ${ctx.workspace.id}::uuid, 'waiting', ${cohort.badge}::deployment_badge, ${jsonb(asInitiator(ctx, cohort).actor)},
        ${plannedAt}::timestamp, ${instant}::timestamp, cohort.ids, ${cohort.attempts + 1}, ${cohort.revertsId}::uuid,
        ${cohort.releaseId}::uuid
      FROM (SELECT ${uuids(cohort.targetIds)} OFFSET 0) cohort(ids)
      ON CONFLICT (id) DO UPDATE SET attempts = deployments.attempts + 1, badge = excluded.badge,
        planned_at = excluded.planned_at, instant = excluded.instant, target_ids = excluded.target_ids,
        release_id = excluded.release_id
      RETURNING id, attempts`,
  )
  await setPageCounts(tx, id, cohort.counts)
  return { deploymentId: id, number: attempts, instant }
}

/** New → as its cohort's deployment is, for a release that shares the cohort's transaction. Gives the id. */
export async function splitDeployment(tx: Queryable, cohortsId: string): Promise<string> {
  const id = uuid()
  await tx.$executeRaw`
    INSERT INTO deployments (id, workspace_id, status, badge, initiator, planned_at, attempts, commit, note, build_id)
    SELECT ${id}::uuid, workspace_id, status, 'Pages', initiator, planned_at, attempts, commit, note, build_id
    FROM deployments WHERE id = ${cohortsId}::uuid`
  return id
}

/** Makes a deployment that of one release, or of none. A release's deployment was planned for the release's own instant. */
export async function assignRelease(tx: Queryable, id: string, releaseId: string | null): Promise<void> {
  await tx.$executeRaw`
    UPDATE deployments d SET release_id = (SELECT id FROM releases WHERE id = ${releaseId}::uuid AND name IS NOT NULL),
      planned_at = coalesce((SELECT due_at FROM releases WHERE id = ${releaseId}::uuid AND name IS NOT NULL), planned_at)
    WHERE id = ${id}::uuid AND ${isUnfinished('d')}`
}

/** Sets a deployment's badge by the pages that it really changed, which may be fewer than it set out with. */
export async function correctBadge(tx: Queryable, id: string): Promise<void> {
  await tx.$executeRaw`
    UPDATE deployments d SET badge = (SELECT ${badgeOfGroup('p')} FROM deployment_pages p WHERE deployment_id = d.id)::deployment_badge
    WHERE id = ${id}::uuid AND ${isUnfinished('d')}`
}

/** Unfinished → live, as of `at` or else now. */
export async function markLive(tx: Queryable, ctx: Context, id: string, expectedAt: Date, at?: Date): Promise<void> {
  const clock = sql`coalesce(${at ?? null}::timestamp, utc_now())`
  const { marked } = await queryOne<{ marked: number }>(tx, markAllLive(ctx.actor, [{ id, expectedAt }], clock))
  if (marked === 0) throw new Error(`Deployment ${id} is finished already.`)
}

/**
 * The statement for unfinished → live, for deployments of any workspaces. Each is as late as `clock` is after its
 * `expectedAt`. `clock` is evaluated once, before anything is written, and even if there is no deployment. With
 * `keepsTargets`, the caller calls `forgetTargets` afterwards.
 */
export function markAllLive(
  actor: Actor,
  deployments: { id: string; expectedAt: Date }[],
  clock: Sql,
  { keepsTargets = false } = {},
): Sql {
  const author = { actor, workspace: { id: sql`workspace_id` } }
  const audited = sql`
    SELECT ARRAY(SELECT collection_id FROM deployment_counts WHERE deployment_id = live.id), NULL::uuid, NULL::text,
      jsonb_strip_nulls(jsonb_build_object(
        'deploymentId', id, 'badge', badge, 'plannedAt', ${iso(sql`planned_at`)}, 'lateMs', late_ms, 'revertsId', reverts_id,
        'releaseId', release_id)), workspace_id
    FROM live`
  const released = sql`
    SELECT ARRAY(SELECT collection_id FROM deployment_counts WHERE deployment_id = live.id), NULL::uuid, NULL::text,
      jsonb_build_object('releaseId', r.id, 'name', r.name, 'publishAt', ${iso(sql`r.due_at`)}, 'deploymentId', live.id),
      live.workspace_id
    FROM live JOIN releases r ON r.id = live.release_id`
  const expected = jsonb(Object.fromEntries(deployments.map(({ id, expectedAt }) => [id, expectedAt])))
  return sql`
    WITH clock AS MATERIALIZED (SELECT ${clock} AS now), live AS (
      UPDATE deployments d SET status = 'live', error = NULL, ready_at = NULL, live_at = now,
        ${keepsTargets ? sql`` : sql`target_ids = '{}',`}
        late_ms = extract(epoch FROM now - (${expected} ->> id::text)::timestamp) * 1000
      FROM clock WHERE id = ANY(${uuids(deployments.map(({ id }) => id))}) AND ${isUnfinished('d')}
      RETURNING d.*
    ), audited AS (${recordEvents(author, 'deployment.live', audited)}), released AS (${recordEvents(author, 'release.live', released)})
    SELECT now, (SELECT count(*)::int FROM live) AS marked FROM clock`
}

/** Frees the list of a live deployment's cohort, which nothing reads any more. */
export async function forgetTargets(db: Queryable, id: string): Promise<void> {
  await db.$executeRaw`UPDATE deployments SET target_ids = '{}' WHERE id = ${id}::uuid AND status = 'live'`
}

interface FailedPages {
  /** The attempt's deployment, or a new id if the rest of the cohort goes on under that one. */
  id: string
  badge: Badge
  plannedAt: Date
  counts: PageCounts
  error: string
  /** The named release that all of the pages belong to, if there is one. */
  releaseId: string | null
}

/** New or unfinished → queued for a quick retry, or → failed after the last. */
export async function markAttemptFailed(
  tx: Queryable,
  ctx: Context,
  attempt: Attempt,
  pages: FailedPages,
): Promise<void> {
  const { id, badge, plannedAt, counts, error, releaseId } = pages
  const changed = await tx.$queryRaw<Failure[]>`
    INSERT INTO deployments AS d (id, workspace_id, status, badge, initiator, planned_at, attempts, reverts_id, error, release_id)
    SELECT ${id}::uuid, workspace_id, ${statusAfter(attempt.number)}::deployment_status, ${badge}::deployment_badge,
      ${jsonb(ctx.actor)}, ${plannedAt}::timestamp, ${attempt.number}, reverts_id, ${error}, ${releaseId}::uuid
    FROM deployments WHERE id = ${attempt.deploymentId}::uuid
    ON CONFLICT (id) DO UPDATE SET status = excluded.status, error = excluded.error, release_id = excluded.release_id
      WHERE ${isUnfinished('d')}
    RETURNING id, status = 'failed' AND NOT EXISTS (SELECT FROM deployments WHERE id = d.id AND status = 'failed') AS "isNew"`
  await setPageCounts(tx, id, counts)
  await auditNewFailures(tx, ctx, changed)
}

/**
 * Failed → queued, by a person's Retry. `hasPages` says that schedules were made ready for it. Without any, only an
 * applied deployment has something to retry. Gives whether there was something.
 */
export async function queueRetry(tx: Queryable, id: string, hasPages: boolean): Promise<boolean> {
  const changed = await tx.$executeRaw`
    UPDATE deployments SET status = 'queued', ready_at = CASE WHEN applied_at IS NOT NULL THEN utc_now() END
    WHERE id = ${id}::uuid AND status = 'failed' AND (${hasPages} OR applied_at IS NOT NULL)`
  return hasPages || changed > 0
}

/** Unfinished → superseded, because no page is left to it. */
export async function markSuperseded(tx: Queryable, id: string, note: string | null = null): Promise<void> {
  await tx.$executeRaw`
    UPDATE deployments d SET status = 'superseded', note = coalesce(${note}, note) WHERE id = ${id}::uuid AND ${isUnfinished('d')}`
}

/**
 * Queued, building or waiting → superseded, for every deployment whose pages have all been withdrawn while no job has its
 * workspace. One that is applied or in an open build is left to its built site. The release of an undo that has no page left goes too.
 */
export async function supersedeAbandoned(db: Queryable, builtSlugs: string[]): Promise<void> {
  await db.$executeRaw`
    WITH ended AS (
      DELETE FROM releases WHERE id = ANY(ARRAY(
        SELECT id FROM releases r WHERE deployment_id IS NULL AND name IS NULL
          AND (SELECT TRUE FROM schedules WHERE release_id = r.id LIMIT 1) IS NULL FOR UPDATE SKIP LOCKED))
    )
    UPDATE deployments SET status = 'superseded' WHERE id IN (
      SELECT id FROM deployments d WHERE d.status IN ('queued', 'building', 'waiting')
        AND NOT (d.workspace_id = ANY(${workspaceIdsOf(builtSlugs)}) AND (d.applied_at IS NOT NULL
          OR EXISTS (SELECT FROM builds WHERE id = d.build_id AND state IN ('queued', 'building', 'waiting'))))
        AND NOT EXISTS (SELECT FROM leases WHERE workspace_id = d.workspace_id AND expires_at > (SELECT utc_now()))
        AND NOT EXISTS (SELECT FROM ${pendingSchedules('d')} s)
      FOR UPDATE SKIP LOCKED)`
}

// The statements from here on serve built sites alone.

export async function assignToBuild(tx: Queryable, buildId: string, ids: string[]): Promise<void> {
  await tx.$executeRaw`
    UPDATE deployments d SET build_id = ${buildId}::uuid WHERE id = ANY(${uuids(ids)}) AND ${isUnfinished('d')}`
}

/** Queued or waiting → building. A failed deployment stays failed, or each later attempt would raise the alarm again. */
export async function markBuilding(tx: Queryable, build: Carrier): Promise<void> {
  await tx.$executeRaw`
    UPDATE deployments d SET status = CASE WHEN status = 'failed' THEN status ELSE 'building' END, attempts = ${build.attempts}
    WHERE build_id = ${build.id}::uuid AND ${isUnfinished('d')}`
}

/** Records a build's commit, and clears the note that an earlier build left on the cohort's deployment. */
export async function recordCommit(tx: Queryable, build: Carrier, commit: string): Promise<void> {
  await tx.$executeRaw`
    UPDATE deployments d SET commit = ${commit}, note = CASE WHEN id = ${build.deploymentId}::uuid THEN NULL ELSE note END
    WHERE build_id = ${build.id}::uuid AND ${isUnfinished('d')}`
}

/** Adds a sentence, once, to the note of every deployment that a build carries. */
export async function addNote(tx: Queryable, build: Carrier, note: string): Promise<void> {
  await tx.$executeRaw`
    UPDATE deployments d SET note = concat_ws(' ', note, ${note}::text)
    WHERE build_id = ${build.id}::uuid AND ${isUnfinished('d')} AND strpos(coalesce(note, ''), ${note}) = 0`
}

/** Building or failed → waiting, once the build has succeeded. */
export async function markWaiting(tx: Queryable, build: Carrier): Promise<void> {
  await tx.$executeRaw`
    UPDATE deployments d SET status = 'waiting', error = NULL WHERE build_id = ${build.id}::uuid AND ${isUnfinished('d')}`
}

/** Marks a decided build's deployments as applied, and ready for the site to be switched. */
export async function markApplied(tx: Queryable, build: Carrier): Promise<void> {
  await tx.$executeRaw`
    UPDATE deployments d SET applied_at = coalesce(applied_at, now), ready_at = now FROM utc_now() now
    WHERE build_id = ${build.id}::uuid AND ${isUnfinished('d')}`
}

/** Unfinished → queued, for the build's next quick attempt. */
export async function queueBuildRetry(tx: Queryable, build: Carrier, error: string): Promise<void> {
  await tx.$executeRaw`
    UPDATE deployments d SET status = 'queued', error = ${error} WHERE build_id = ${build.id}::uuid AND ${isUnfinished('d')}`
}

/** Unfinished → queued, for what a failed build carried beside its cohort. The cohort may be what broke it, so they start afresh. */
export async function releaseFromFailedBuild(tx: Queryable, build: Carrier): Promise<void> {
  await tx.$executeRaw`
    UPDATE deployments d SET status = 'queued', build_id = NULL, commit = NULL, error = NULL, attempts = 0
    WHERE build_id = ${build.id}::uuid AND id <> ${build.deploymentId}::uuid AND ${isUnfinished('d')}`
}

/**
 * Applied → queued for a quick retry, or → failed after the last, when a build of applied deployments or its activation
 * has failed. A decided build also stands for the decided builds before it.
 */
export async function markServingFailed(tx: Queryable, ctx: Context, build: Carrier, error: string): Promise<void> {
  const isCarried = build.state === 'decided' ? isInDecidedBuild('d') : sql`d.build_id = ${build.id}::uuid`
  const changed = await tx.$queryRaw<Failure[]>`
    UPDATE deployments d SET status = ${statusAfter(build.attempts)}::deployment_status, error = ${error},
      ready_at = utc_now() + ${retryDelayMs(build.attempts)} * interval '1 ms'
    FROM deployments was WHERE was.id = d.id AND ${isUnserved('d', ctx)} AND ${isCarried}
    RETURNING d.id, d.status = 'failed' AND was.status <> 'failed' AS "isNew"`
  await auditNewFailures(tx, ctx, changed)
}

/**
 * Queued or building → waiting, with no build, for a cohort that some pages have failed out of. If `othersGoAhead`, the
 * next build takes it up with those, and this attempt is not counted against them.
 */
export async function detachCohort(tx: Queryable, build: Carrier, othersGoAhead: boolean): Promise<void> {
  await tx.$executeRaw`
    UPDATE deployments d SET status = CASE WHEN status = 'failed' THEN status ELSE 'waiting' END,
      build_id = NULL, commit = NULL, attempts = attempts - ${Number(othersGoAhead)}
    WHERE id = ${build.deploymentId}::uuid AND build_id = ${build.id}::uuid AND ${isUnfinished('d')}`
}

/**
 * For a build that is given up: its cohort → superseded, and what is applied → queued for the next build. An undo is
 * queued again too, because its deployment is what holds its pages together and what a second person approves.
 */
export async function releaseFromSupersededBuild(tx: Queryable, build: Carrier, note: string): Promise<void> {
  await tx.$executeRaw`
    WITH undo AS (
      UPDATE deployments d SET status = 'queued', build_id = NULL, commit = NULL, attempts = greatest(attempts - 1, 0), note = ${note}
      WHERE build_id = ${build.id}::uuid AND applied_at IS NULL AND status IN ('queued', 'building', 'waiting')
        AND reverts_id IS NOT NULL AND EXISTS (SELECT FROM schedules WHERE deployment_id = d.id)
      RETURNING id
    ), cohort AS (
      UPDATE deployments SET status = 'superseded', note = ${note}
      WHERE build_id = ${build.id}::uuid AND applied_at IS NULL AND status IN ('queued', 'building', 'waiting')
        AND id NOT IN (TABLE undo)
    )
    UPDATE deployments SET status = 'queued', build_id = NULL, commit = NULL
    WHERE build_id = ${build.id}::uuid AND applied_at IS NOT NULL AND status IN ('building', 'waiting')`
}

/** Notes that some of a deployment's pages were never served. Unfinished → superseded, if none is left. */
export async function noteNeverServed(tx: Queryable, id: string, isEmpty: boolean): Promise<void> {
  const note = 'Pages that came down before the site was switched were never served, and are left out.'
  await tx.$executeRaw`
    UPDATE deployments d SET status = CASE WHEN ${isEmpty} THEN 'superseded' ELSE status END,
      note = concat_ws(' ', note, ${note}::text), error = NULL
    WHERE id = ${id}::uuid AND ${isUnfinished('d')}`
}

function statusAfter(failedAttempts: number): 'failed' | 'queued' {
  return countsAsFailed(failedAttempts) ? 'failed' : 'queued'
}

interface Failure {
  id: string
  /** The deployment is `failed` now, and was not before. */
  isNew: boolean
}

async function auditNewFailures(tx: Queryable, ctx: Context, failures: Failure[]): Promise<void> {
  for (const { id } of failures.filter(({ isNew }) => isNew)) {
    const { counts, ...facts } = await tx.deployment.findUniqueOrThrow({
      where: { id },
      select: { counts: true, plannedAt: true, attempts: true, error: true },
    })
    const collectionIds = counts.map(({ collectionId }) => collectionId)
    await recordEvent(tx, ctx, { action: 'deployment.failed', collectionIds, details: { deploymentId: id, ...facts } })
  }
}
