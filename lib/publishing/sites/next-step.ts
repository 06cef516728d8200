import { goesOut, isPaused } from '@/lib/content/documents/schedule-progress'
import { queryOne, sql, uuids } from '@/lib/platform/db/sql'
import { findNextCohorts, type NextCohort } from '@/lib/publishing/deployments/cohorts'
import { isInActiveBuild, isInDecidedBuild, isUnserved } from '@/lib/publishing/deployments/deployment-sql'
import { findBuild, OPEN_STATES, SUPERSEDED_NOTES, timeOfStep, type Build } from './builds'
import { isComing, type BuiltSiteContext } from './site-state'

/** A waiting build is redone for a page that could also follow it, but only with this many times its own duration left. */
const SPARE_BUILDS = 2

export type NextStep = {
  /** Until the step is due, by the database's clock. */
  inMs: number
} & (
  | { kind: 'activate' | 'prepare' | 'decide'; build: Build }
  | { kind: 'supersede'; build: Build; why: string }
  | { kind: 'plan'; cohort: NextCohort }
  /** A build without a cohort, for applied deployments alone. */
  | { kind: 'follow' }
)

interface UnservedWork {
  now: Date
  /** Until the site may be switched to a decided build. */
  activateInMs: number | null
  /** Until an applied deployment that no build carries may get one. */
  followInMs: number | null
  /** Until an applied deployment that no decided build has is due, even if a slot's build carries it. */
  undecidedInMs: number | null
}

function buildAheadMs({ site, settings }: BuiltSiteContext): number {
  return 1000 * (site.buildAheadSeconds ?? settings.lookaheadSeconds)
}

/** What a built site needs next, read from the database alone. A slot further off than `horizonMs` is not looked at. */
export async function nextStep(ctx: BuiltSiteContext, horizonMs: number): Promise<NextStep | null> {
  const { sweep: db } = ctx.db
  const untilReady = sql`(extract(epoch FROM d.ready_at - (SELECT utc_now())) * 1000)::float8`
  const pending = await queryOne<UnservedWork>(
    db,
    sql`
      SELECT utc_now() AS now,
        min(${untilReady}) FILTER (WHERE ${isInDecidedBuild('d')}) AS "activateInMs",
        min(${untilReady}) FILTER (WHERE NOT ${isInDecidedBuild('d')}) AS "undecidedInMs",
        min(${untilReady}) FILTER (WHERE NOT ${isInActiveBuild('d')}) AS "followInMs"
      FROM deployments d WHERE ${isUnserved('d', ctx)}`,
  )
  const decided = pending.activateInMs === null ? null : await findBuild(db, ctx, ['decided'])
  // A decided build is not switched to if it might be the first to serve a page that is unpublished, or due to be.
  // The next build contains all of its other changes.
  const isOutdated =
    decided &&
    !timeOfStep(decided, 'switched') &&
    (pending.undecidedInMs !== null || (await hasPageDueForTakedown(ctx)))
  const activation =
    decided && !isOutdated ? { kind: 'activate' as const, build: decided, inMs: pending.activateInMs ?? 0 } : null
  if (activation && activation.inMs <= 0) return activation

  const open = await findBuild(db, ctx, OPEN_STATES)
  const step = open ? await stepOfOpenBuild(ctx, open, pending) : await stepToOpenBuild(ctx, pending, horizonMs)
  return activation && (!step || activation.inMs < step.inMs) ? activation : step
}

/**
 * Whether a decided build, the newest or one that it stands in for, publishes a page whose takedown is due. A takedown
 * that has failed is left out, or it would keep the whole site back.
 */
async function hasPageDueForTakedown(ctx: BuiltSiteContext): Promise<boolean> {
  const [page] = await ctx.db.sweep.$queryRaw<object[]>`
    SELECT document_id FROM schedules s
    WHERE workspace_id = ${ctx.workspace.id}::uuid AND due_at <= (SELECT utc_now()) AND kind = 'unpublish' AND ${goesOut('s')}
      AND attempts = 0 AND EXISTS (
        SELECT FROM deployment_pages WHERE document_id = s.document_id
          AND deployment_id = ANY(ARRAY(SELECT id FROM deployments d WHERE ${isUnserved('d', ctx)} AND ${isInDecidedBuild('d')})))
    LIMIT 1`
  return page !== undefined
}

/** Which build to open. An applied deployment does not wait for a slot, but shares the build of one that is due. */
async function stepToOpenBuild(
  ctx: BuiltSiteContext,
  { now, followInMs }: UnservedWork,
  horizonMs: number,
): Promise<NextStep | null> {
  const horizon = new Date(now.getTime() + Math.max(horizonMs, buildAheadMs(ctx)))
  const [cohort] = await findNextCohorts(ctx.db.sweep, horizon, { workspaceId: ctx.workspace.id })
  const follow = followInMs === null ? null : { kind: 'follow' as const, inMs: followInMs }
  if (!cohort) return follow
  // A retry has no instant to meet.
  const inMs = cohort.readyInMs - (cohort.readyAt > cohort.dueAt ? 0 : buildAheadMs(ctx))
  return follow && cohort.readyInMs > 0 && follow.inMs <= Math.max(inMs, 0) ? follow : { kind: 'plan', cohort, inMs }
}

async function stepOfOpenBuild(ctx: BuiltSiteContext, build: Build, pending: UnservedWork): Promise<NextStep> {
  const inMs = build.instant.getTime() - pending.now.getTime()
  const why = await whySuperseded(ctx, build, pending, inMs)
  if (why) return { kind: 'supersede', build, why, inMs: 0 }
  return build.state === 'waiting' ? { kind: 'decide', build, inMs } : { kind: 'prepare', build, inMs: 0 }
}

async function whySuperseded(
  ctx: BuiltSiteContext,
  build: Build,
  pending: UnservedWork,
  inMs: number,
): Promise<string | null> {
  if (pending.followInMs !== null) return SUPERSEDED_NOTES.removed
  if (!build.deploymentId) return null
  const instant = sql`${build.instant}::timestamp`
  const { kept, sooner, ready, joined } = await queryOne<{
    kept: number
    sooner: boolean
    ready: boolean
    joined: boolean
  }>(
    ctx.db.sweep,
    sql`
      SELECT (SELECT count(*)::int FROM schedules s WHERE ${isComing('s', build)}) AS kept,
        bool_or((deployment_id IS NULL OR attempts = 0) AND due_at < ${instant}) AS sooner,
        bool_or(ready_at <= (SELECT utc_now())) AS ready, bool_or(ready_at = ${instant}) AS joined
      FROM schedules s WHERE workspace_id = ${ctx.workspace.id}::uuid AND ${goesOut('s')} AND due_at <= ${instant}
        AND (target_id <> ALL(${uuids(build.targetIds)}) OR due_at < ${instant})`,
  )
  if (kept < build.targetIds.length)
    return (await hasPausedTarget(ctx, build)) ? SUPERSEDED_NOTES.paused : SUPERSEDED_NOTES.withdrawn
  if (inMs <= 0) return null
  if (sooner) return SUPERSEDED_NOTES.overtaken

  const tookMs = Number(timeOfStep(build, 'built')) - Number(timeOfStep(build, 'started'))
  const hasTime = inMs > SPARE_BUILDS * tookMs
  const isRemovalDue = pending.undecidedInMs !== null && pending.undecidedInMs <= 0
  if (isRemovalDue && (hasTime || build.state !== 'waiting')) return SUPERSEDED_NOTES.removed
  if (!hasTime) return null
  if (ready) return SUPERSEDED_NOTES.overtaken
  return joined && kept < ctx.settings.cohortLimit ? SUPERSEDED_NOTES.joined : null
}

async function hasPausedTarget(ctx: BuiltSiteContext, { targetIds }: Build): Promise<boolean> {
  const statement = sql`SELECT EXISTS (SELECT FROM schedules s WHERE target_id = ANY(${uuids(targetIds)}) AND ${isPaused('s')}) AS paused`
  return (await queryOne<{ paused: boolean }>(ctx.db.sweep, statement)).paused
}
