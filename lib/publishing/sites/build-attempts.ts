import type { Queryable } from '@/lib/platform/db/sql'
import { log } from '@/lib/platform/log'
import { formatDuration } from '@/lib/platform/time/format'
import { countsAsFailed } from '@/lib/publishing/deployments/attempts'
import { failPages, failuresOf, type PageFailures } from '@/lib/publishing/deployments/fail-pages'
import {
  addNote,
  detachCohort,
  markBuilding,
  markServingFailed,
  markWaiting,
  queueBuildRetry,
  recordCommit,
  releaseFromFailedBuild,
} from '@/lib/publishing/deployments/transitions'
import {
  findBuild,
  recordStep,
  startsOfAttempt,
  supersedeBuild,
  SUPERSEDED_NOTES,
  timeOfStep,
  type Build,
} from './builds'
import { blockedTargets } from './commits'
import type { BuiltSiteContext } from './site-state'
import type { WrittenPages } from './write-pages'

/**
 * Whether an attempt has been interrupted more than once, and has outlasted the site's time limit. Each worker that takes
 * it up starts the limit afresh, so it would otherwise never end.
 */
export function isStuck(ctx: BuiltSiteContext, build: Build, now: Date): boolean {
  const [first, second] = startsOfAttempt(build)
  return (
    first !== undefined &&
    second !== undefined &&
    now.getTime() - first.getTime() > ctx.site.build.timeoutSeconds * 1000
  )
}

/** Counts an attempt, unless it takes up one that was interrupted. */
export async function markStarted(tx: Queryable, found: Build): Promise<Build> {
  const isResumed = startsOfAttempt(found).length > 0
  const build = await recordStep(tx, found, 'started', { attempts: { increment: isResumed ? 0 : 1 } })
  await markBuilding(tx, build)
  return build
}

export async function markCommitted(
  tx: Queryable,
  ctx: BuiltSiteContext,
  build: Build,
  commit: string,
  blocked: WrittenPages['blocked'],
): Promise<Build> {
  await recordCommit(tx, build, commit)
  await reportBlocked(tx, ctx, build, blocked)
  return recordStep(tx, build, 'committed', { state: 'building', commit })
}

export async function markBuilt(
  tx: Queryable,
  ctx: BuiltSiteContext,
  started: Build,
  result: { artifact: string; log?: string },
): Promise<void> {
  const earlier = await findBuild(tx, ctx, ['decided', 'live', 'failed', 'superseded'])
  const build = await recordStep(tx, started, 'built', { state: 'waiting', ...result })
  await markWaiting(tx, build)
  const late = whyLate(build, earlier)
  if (late) await addNote(tx, build, late)
}

/**
 * Fails some of a build's pages and gives the build up. Its deployment is left waiting, for the next build to take up with
 * the rest. Gives how many pages have used up their quick attempts.
 */
export async function failPagesOfBuild(
  tx: Queryable,
  ctx: BuiltSiteContext,
  build: Build,
  failures: PageFailures,
): Promise<number> {
  const { deploymentId, attempts, instant } = build
  if (!deploymentId) return 0
  await detachCohort(tx, build, failures.othersGoAhead)
  await supersedeBuild(tx, build, SUPERSEDED_NOTES.withdrawn)
  return (await failPages(tx, ctx, { deploymentId, number: attempts, instant }, failures)).failed
}

/** Why a build's slot is late, as far as can be told once it is built. `earlier` is the site's build before it. */
function whyLate(build: Build, earlier: Build | null): string | null {
  const [started, built] = [timeOfStep(build, 'started'), timeOfStep(build, 'built')]
  if (!build.deploymentId || !started || !built || built <= build.instant) return null
  const took = `build took ${formatDuration(Math.max(built.getTime() - started.getTime(), 1000))}`
  const freeAt = Date.parse(earlier?.steps.at(-1)?.at ?? '')
  const hadToWait = build.createdAt.getTime() - freeAt < 5_000 && earlier !== null
  return hadToWait
    ? `It waited for an earlier build, and then its own ${took}.`
    : `It waited for the site, whose ${took}.`
}

/**
 * Records a failed attempt at a build. The third closes it: its schedules back off, so that later slots go out without
 * them, and the applied deployments that it carried get a build of their own. Gives how many pages have failed.
 */
export async function failBuild(
  tx: Queryable,
  ctx: BuiltSiteContext,
  build: Build,
  error: string,
  log?: string,
): Promise<number> {
  const { deploymentId, targetIds, instant, attempts } = build
  const final = countsAsFailed(attempts)
  await recordStep(tx, build, 'failed', { state: final ? 'failed' : 'queued', log })
  if (!final) {
    await queueBuildRetry(tx, build, error)
    return 0
  }
  if (!deploymentId) {
    await markServingFailed(tx, ctx, build, error)
    return 0
  }

  await releaseFromFailedBuild(tx, build)
  const reasons = new Map(targetIds.map((id) => [id, error]))
  return (await failPages(tx, ctx, { deploymentId, number: attempts, instant }, { reasons, othersGoAhead: false }))
    .failed
}

/** Records a failed attempt to serve a decided build, which is never given up. */
export async function failActivation(
  tx: Queryable,
  ctx: BuiltSiteContext,
  decided: Build,
  error: string,
): Promise<Build> {
  const build = await recordStep(tx, decided, 'failed', { attempts: { increment: 1 } })
  await markServingFailed(tx, ctx, build, error)
  return build
}

function describeObstacle(file: string): string {
  return `The site's repository already has ${file}, which Presstime did not write. Delete that, or change the path.`
}

/** The pages of a build's cohort that could not be written, each with the file in its way. */
export async function blockedPagesOf(
  db: Queryable,
  build: Build,
  blocked: WrittenPages['blocked'],
): Promise<PageFailures> {
  const own = [...(await blockedTargets(db, build, blocked))]
  return failuresOf(db, new Map(own.map(([id, file]) => [id, describeObstacle(file)])), build.targetIds)
}

/** Says, on each of a build's deployments, that its commit lacks pages which are live. */
export async function reportBlocked(
  tx: Queryable,
  ctx: BuiltSiteContext,
  build: Build,
  blocked: WrittenPages['blocked'],
): Promise<void> {
  const [file] = blocked.values()
  if (file === undefined) return
  log.warn({ workspace: ctx.workspace.slug, buildId: build.id, pages: blocked.size, file }, 'live pages not written')
  await addNote(tx, build, `${blocked.size} of the live pages could not be written. ${describeObstacle(file)}`)
}
