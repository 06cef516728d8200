import { databaseNow } from '@/lib/platform/db/clock'
import type { Queryable } from '@/lib/platform/db/sql'
import type { Attempt } from '@/lib/publishing/deployments/attempts'
import { isInActiveBuild, isUnserved } from '@/lib/publishing/deployments/deployment-sql'
import { setPageCounts } from '@/lib/publishing/deployments/page-counts'
import { assignToBuild, queueDeployment } from '@/lib/publishing/deployments/transitions'
import { findBuild } from './builds'
import { fingerprintOf, NOTHING_COMING, type BuiltSiteContext } from './site-state'

interface BuildCohort {
  attempt: Attempt
  targetIds: string[]
  expectedAt: Date
}

/**
 * Opens a build of the site as it is now, with a cohort or without. It carries every applied deployment that the site
 * lacks. A failed build of the very same pages is opened again, so that its commit is not made twice.
 */
export async function openBuild(tx: Queryable, ctx: BuiltSiteContext, cohort?: BuildCohort): Promise<void> {
  const now = await databaseNow(tx)
  // Read before the fingerprint, so that a removal which lands in between is left for the next build.
  const carried = await tx.$queryRaw<{ id: string; attempts: number }[]>`
    SELECT id, attempts FROM deployments d WHERE ${isUnserved('d', ctx)} AND NOT ${isInActiveBuild('d')}`
  const coming = { targetIds: cohort?.targetIds ?? [], instant: cohort?.attempt.instant ?? now }
  const fingerprint = await fingerprintOf(tx, ctx, coming)
  const deploymentId = cohort?.attempt.deploymentId ?? null
  const attempts = cohort
    ? cohort.attempt.number - 1
    : carried.reduce((least, each) => Math.min(least, each.attempts), carried[0]?.attempts ?? 0)

  const data = { state: 'queued', ...coming, expectedAt: cohort?.expectedAt ?? now, attempts } as const
  const failed = await findBuild(tx, ctx, ['failed', 'superseded', 'decided', 'live'])
  const { id } =
    failed?.state === 'failed' && failed.fingerprint === fingerprint && failed.deploymentId === deploymentId
      ? await tx.build.update({ where: { id: failed.id }, data })
      : await tx.build.create({
          data: { ...data, workspaceId: ctx.workspace.id, fingerprint, deploymentId, steps: [] },
        })
  const ids = [...carried.map((each) => each.id), ...(deploymentId ? [deploymentId] : [])]
  await assignToBuild(tx, id, ids)
}

/** Whether the live pages differ from those that the site last got, as they do when it is newly connected. */
export async function isBehind(db: Queryable, ctx: BuiltSiteContext): Promise<boolean> {
  const last = await findBuild(db, ctx, ['decided', 'live'])
  if (!last) return (await db.livePage.findFirst({ where: { workspaceId: ctx.workspace.id } })) !== null
  return last.fingerprint !== (await fingerprintOf(db, ctx, NOTHING_COMING))
}

/** Queues one deployment of all the live pages, unless some deployment will bring the site up to date anyway. */
export async function queueCatchUp(tx: Queryable, ctx: BuiltSiteContext): Promise<void> {
  const now = await databaseNow(tx)
  const workspaceId = ctx.workspace.id
  if (!(await isBehind(tx, ctx))) return
  const [pending] = await tx.$queryRaw<object[]>`SELECT id FROM deployments d WHERE ${isUnserved('d', ctx)} LIMIT 1`
  if (pending) return

  const note =
    'Every live page is written, because the site is newly connected, its settings have changed or Presstime was upgraded.'
  const id = await queueDeployment(tx, ctx, { badge: 'Pages', plannedAt: now, note, isApplied: true })
  const counts = await tx.$queryRaw<{ collection: string; pages: number }[]>`
    WITH listed AS (
      INSERT INTO deployment_pages (deployment_id, document_id, collection_id, version_id, previous_version_id, from_status, title, path)
      SELECT ${id}::uuid, l.document_id, collection_id, version_id, version_id, 'published', title, l.path
      FROM live_pages l JOIN versions v ON v.id = l.version_id WHERE l.workspace_id = ${workspaceId}::uuid
      RETURNING collection_id
    )
    SELECT collection_id AS collection, count(*)::int AS pages FROM listed GROUP BY 1`
  await setPageCounts(tx, id, Object.fromEntries(counts.map(({ collection, pages }) => [collection, pages])))
}
