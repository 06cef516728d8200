import { goesOut } from '@/lib/content/documents/schedule-progress'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { forbidIf } from '@/lib/identity/access/permissions'
import { hasBuiltSite } from '@/lib/platform/config/config'
import { databaseNow } from '@/lib/platform/db/clock'
import { queryOne, sql, type Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { quoted } from '@/lib/platform/words'
import { runAfterHooksOnDeployment, runBeforeHooksOnTargets } from '@/lib/publishing/deployments/cohort-hooks'
import { deployNow } from '@/lib/publishing/deployments/deploy-now'
import { isOverItsBase } from '@/lib/publishing/deployments/lost-bases'
import { publishCohort } from '@/lib/publishing/deployments/publish-cohort'
import { atOnce } from '@/lib/publishing/schedules/arm'
import { ofRelease, ofTargets } from '@/lib/publishing/schedules/schedule-sql'
import { requireSchedulingOn } from '@/lib/publishing/schedules/scheduling-off'
import { waitsFor } from '@/lib/publishing/schedules/waits-for'
import { armRelease } from './arm-release'
import { findRelease, lockWholeRelease, shownReleaseSchema, whyNotOwnRelease, type ShownRelease } from './find-release'
import { requireItem } from './item-view'
import { readRelease } from './read-releases'
import { releaseViewSchema, type ReleaseView } from './release-view'

/** Where a second person or a build is wanted, the release is armed for when it is ready, and the sweep runs the hooks. */
export const publishRelease = operation({
  input: shownReleaseSchema,
  output: releaseViewSchema,
  http: {
    method: 'POST',
    path: '/releases/{releaseId}/publish',
    summary: 'Publish a release now',
    description: 'It goes out as soon as it is approved and built, where it must wait for either.',
  },
  desk: 'action',
  async run(ctx, input): Promise<ReleaseView> {
    const { client } = ctx.db
    const wasAsked = await requireNoObjection(ctx, input)
    const deploymentId = await ctx.db.transaction(async (tx) => {
      const release = await lockWholeRelease(tx, ctx, input)
      await armRelease(tx, ctx, release, { time: atOnce(ctx, await databaseNow(tx)), changedBase: 'blocks' })
      const targetIds = wasAsked && !hasBuiltSite(ctx) ? await targetsIfFree(tx, release.id) : null
      if (!targetIds) return void requireSchedulingOn(ctx)
      return deployNow(tx, ctx, { badge: 'Pages' }, async (id, at) => {
        const { deployments } = await publishCohort(tx, ctx, { deploymentId: id, instant: at }, targetIds, at)
        return deployments.get(id) ?? {}
      })
    })
    if (deploymentId) await runAfterHooksOnDeployment(client, ctx, deploymentId)
    return readRelease(client, ctx, input.releaseId)
  },
})

/** Asks the before hook, under no lock, about a release that is to go out at once. False if it will wait, and was not asked. */
async function requireNoObjection(ctx: Context, shown: ShownRelease): Promise<boolean> {
  if (!ctx.config.hooks.beforeStatusChange) return true
  const { client } = ctx.db
  const release = await findRelease(client, ctx, shown.releaseId)
  forbidIf(whyNotOwnRelease(ctx, release))
  const collections = ctx.collections.filter(({ id }) => release.collectionIds.includes(id))
  if (release.fingerprint !== shown.expectedFingerprint || waitsFor(hasBuiltSite(ctx), ...collections)) return false

  const items = await client.schedule.findMany({ where: { releaseId: release.id }, select: { targetId: true } })
  const targetIds = items.map(({ targetId }) => targetId)
  const [objection] = await runBeforeHooksOnTargets(client, ctx, targetIds)
  if (!objection) return true
  const { title } = await requireItem(client, ctx, ofTargets([objection[0]]))
  throw new Refusal(
    'INVALID_TRANSITION',
    `${quoted(title)} keeps ${quoted(release.name)} from going out. ${objection[1]}`,
  )
}

/** The targets of a release that is armed, unless it must follow an overdue change to one of its pages. */
async function targetsIfFree(tx: Queryable, id: string): Promise<string[] | null> {
  const { targetIds } = await queryOne<{ targetIds: string | null }>(
    tx,
    sql`
      SELECT CASE WHEN bool_and(${goesOut('s')} AND ${isOverItsBase('s')})
        THEN string_agg(target_id::text, ',' ORDER BY document_id) END AS "targetIds"
      FROM schedules s WHERE ${ofRelease(id)('s')}`,
  )
  return targetIds?.split(',') ?? null
}
