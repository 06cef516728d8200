import { goesOut, isPaused } from '@/lib/content/documents/schedule-progress'
import { queryOne, sql, uuids } from '@/lib/platform/db/sql'
import { findNextCohorts, type NextCohort } from '@/lib/publishing/deployments/cohorts'
import { isInActiveBuild, isInDecidedBuild, isUnserved } from '@/lib/publishing/deployments/deployment-sql'
import { findBuild, OPEN_STATES, timeOfStep, type Build } from './builds'
import { isComing, type SiteContext } from './site-state'

/** A waiting build is redone for a page that could also follow it, but only with this many times its own duration left. */
const SPARE_BUILDS = 2

export type SiteStep = {
  /** Until it is due, by the database's clock. */
  inMs: number
} & (
  | { kind: 'activate' | 'prepare' | 'decide'; build: Build }
  | { kind: 'supersede'; build: Build; why: string }
  | { kind: 'plan'; cohort: NextCohort }
  | { kind: 'follow' }
)

interface Pending {
  now: Date
  /** Until the site may be switched to what is decided, and until a change that no build carries may get one. */
  activateInMs: number | null
  followInMs: number | null
  /** Until a change that no decided build has is due, even if a slot's build has taken it along. */
  undecidedInMs: number | null
}

function buildAheadMs({ site, settings }: SiteContext): number {
  return 1000 * (site.buildAheadSeconds ?? settings.lookaheadSeconds)
}

/** What a built site needs next, read from the database alone. A slot further off than `horizonMs` is not looked at. */
export async function nextStep(ctx: SiteContext, horizonMs: number): Promise<SiteStep | null> {
  const { sweep: db } = ctx.db
  const untilReady = sql`(extract(epoch FROM d.ready_at - (SELECT utc_now())) * 1000)::float8`
  const pending = await queryOne<Pending>(
    db,
    sql`
      SELECT utc_now() AS now,
        min(${untilReady}) FILTER (WHERE ${isInDecidedBuild('d')}) AS "activateInMs",
        min(${untilReady}) FILTER (WHERE NOT ${isInDecidedBuild('d')}) AS "undecidedInMs",
        min(${untilReady}) FILTER (WHERE NOT ${isInActiveBuild('d')}) AS "followInMs"
      FROM deployments d WHERE ${isUnserved('d', ctx)}`,
  )
  const decided = pending.activateInMs === null ? null : await findBuild(db, ctx, ['decided'])
  // This build might serve, for the first time, a page that has come down or is due to. The next has all else that it has.
  const isOutdated =
    decided && !timeOfStep(decided, 'switched') && (pending.undecidedInMs !== null || (await hasLapsedPage(ctx)))
  const activation =
    decided && !isOutdated ? { kind: 'activate' as const, build: decided, inMs: pending.activateInMs ?? 0 } : null
  if (activation && activation.inMs <= 0) return activation

  const open = await findBuild(db, ctx, OPEN_STATES)
  const step = open ? await stepOf(ctx, open, pending) : await firstStep(ctx, pending, horizonMs)
  return activation && (!step || activation.inMs < step.inMs) ? activation : step
}

/**
 * Whether a decided build, the newest or one that it stands in for, puts up a page that is due to come down. A takedown
 * that has failed is left out, or it would keep the whole site back.
 */
async function hasLapsedPage(ctx: SiteContext): Promise<boolean> {
  const [lapsed] = await ctx.db.sweep.$queryRaw<object[]>`
    SELECT document_id FROM schedules s
    WHERE workspace_id = ${ctx.workspace.id}::uuid AND due_at <= (SELECT utc_now()) AND kind = 'unpublish' AND ${goesOut('s')}
      AND attempts = 0 AND EXISTS (
        SELECT FROM deployment_pages WHERE document_id = s.document_id
          AND deployment_id = ANY(ARRAY(SELECT id FROM deployments d WHERE ${isUnserved('d', ctx)} AND ${isInDecidedBuild('d')})))
    LIMIT 1`
  return lapsed !== undefined
}

/** Coming down does not wait for a slot, though it goes along with one that is due. */
async function firstStep(ctx: SiteContext, { now, followInMs }: Pending, horizonMs: number): Promise<SiteStep | null> {
  const horizon = new Date(now.getTime() + Math.max(horizonMs, buildAheadMs(ctx)))
  const [cohort] = await findNextCohorts(ctx.db.sweep, horizon, { workspaceId: ctx.workspace.id })
  const follow = followInMs === null ? null : { kind: 'follow' as const, inMs: followInMs }
  if (!cohort) return follow
  // A retry has no instant to meet.
  const inMs = cohort.readyInMs - (cohort.readyAt > cohort.dueAt ? 0 : buildAheadMs(ctx))
  return follow && cohort.readyInMs > 0 && follow.inMs <= Math.max(inMs, 0) ? follow : { kind: 'plan', cohort, inMs }
}

async function stepOf(ctx: SiteContext, build: Build, pending: Pending): Promise<SiteStep> {
  const inMs = build.instant.getTime() - pending.now.getTime()
  const why = await whyStale(ctx, build, pending, inMs)
  if (why) return { kind: 'supersede', build, why, inMs: 0 }
  return build.state === 'waiting' ? { kind: 'decide', build, inMs } : { kind: 'prepare', build, inMs: 0 }
}

export const STALE = {
  withdrawn: 'One of its pages was edited, moved or cancelled, so what is still due is built again.',
  paused: 'Publishing was paused, so it was not switched on.',
  removed: 'A page came down after it was prepared, so what is still due is built again.',
  overtaken: 'It gave way to a page that is due sooner, and is built again afterwards.',
  joined: 'A page joined its slot, so the slot is built again.',
}

async function whyStale(ctx: SiteContext, build: Build, pending: Pending, inMs: number): Promise<string | null> {
  if (pending.followInMs !== null) return STALE.removed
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
  if (kept < build.targetIds.length) return (await isHeld(ctx, build)) ? STALE.paused : STALE.withdrawn
  if (inMs <= 0) return null
  if (sooner) return STALE.overtaken

  const tookMs = Number(timeOfStep(build, 'built')) - Number(timeOfStep(build, 'started'))
  const hasTime = inMs > SPARE_BUILDS * tookMs
  const isRemovalDue = pending.undecidedInMs !== null && pending.undecidedInMs <= 0
  if (isRemovalDue && (hasTime || build.state !== 'waiting')) return STALE.removed
  if (!hasTime) return null
  if (ready) return STALE.overtaken
  return joined && kept < ctx.settings.cohortLimit ? STALE.joined : null
}

async function isHeld(ctx: SiteContext, { targetIds }: Build): Promise<boolean> {
  const statement = sql`SELECT EXISTS (SELECT FROM schedules s WHERE target_id = ANY(${uuids(targetIds)}) AND ${isPaused('s')}) AS held`
  return (await queryOne<{ held: boolean }>(ctx.db.sweep, statement)).held
}
