import { iso, sql, type Prisma, type Queryable } from '@/lib/platform/db/sql'
import type { Step } from '@/lib/publishing/deployments/deployments'
import { releaseFromSupersededBuild } from '@/lib/publishing/deployments/transitions'
import type { BuiltSiteContext } from './site-state'

export type Build = Omit<Prisma.BuildGetPayload<object>, 'steps' | 'log'> & { steps: Step[] }

/** A workspace has at most one build in these states. */
export const OPEN_STATES = ['queued', 'building', 'waiting'] as const

/** The notes of a superseded build's deployment. */
export const SUPERSEDED_NOTES = {
  withdrawn: 'One of its pages was edited, moved or cancelled, so what is still due is built again.',
  paused: 'Publishing was paused, so it was not switched on.',
  removed: 'A page came down after it was prepared, so what is still due is built again.',
  overtaken: 'It gave way to a page that is due sooner, and is built again afterwards.',
  joined: 'A page joined its slot, so the slot is built again.',
}

/** The workspace's newest build in one of these states. */
export async function findBuild(
  db: Queryable,
  ctx: BuiltSiteContext,
  states: readonly Build['state'][],
): Promise<Build | null> {
  const where = { workspaceId: ctx.workspace.id, state: { in: [...states] } }
  return (await db.build.findFirst({ where, omit: { log: true }, orderBy: { createdAt: 'desc' } })) as Build | null
}

/** The builds that may yet be served, and so still need their side branch and their artifact. */
export function findUnservedBuilds(db: Queryable, ctx: BuiltSiteContext): Promise<Pick<Build, 'id' | 'artifact'>[]> {
  const where = { workspaceId: ctx.workspace.id, state: { in: [...OPEN_STATES, 'decided' as const] } }
  return db.build.findMany({ where, select: { id: true, artifact: true } })
}

/** Records that a build has taken a step, with what that changed. Gives the build as it then is. */
export async function recordStep(
  tx: Queryable,
  { id }: Pick<Build, 'id'>,
  name: Step['name'],
  changes: Prisma.BuildUpdateInput = {},
): Promise<Build> {
  await tx.$executeRaw`
    UPDATE builds SET steps = steps || jsonb_build_object('name', ${name}::text, 'at', ${iso(sql`utc_now()`)}) WHERE id = ${id}::uuid`
  return (await tx.build.update({ where: { id }, data: changes, omit: { log: true } })) as Build
}

/** When the attempt under way began, and each time that a worker has taken it up since. None between attempts. */
export function startsOfAttempt({ steps }: Build): Date[] {
  const since = steps.slice(steps.findLastIndex(({ name }) => name === 'failed') + 1)
  return since.filter(({ name }) => name === 'started').map(({ at }) => new Date(at))
}

export function timeOfStep({ steps }: Pick<Build, 'steps'>, name: Step['name']): Date | undefined {
  const step = steps.findLast((each) => each.name === name)
  return step && new Date(step.at)
}

/** Gives a build up. The applied deployments that it carried wait for the next, and what is still due is built again. */
export async function supersedeBuild(tx: Queryable, build: Build, note: string): Promise<void> {
  await recordStep(tx, build, 'superseded', { state: 'superseded' })
  await releaseFromSupersededBuild(tx, build, note)
  // A schedule that has failed before is free to join whichever cohort is next.
  if (build.deploymentId) {
    await tx.$executeRaw`
      UPDATE schedules SET deployment_id = NULL WHERE workspace_id = ${build.workspaceId}::uuid
        AND deployment_id = (SELECT id FROM deployments WHERE id = ${build.deploymentId}::uuid AND status = 'superseded')`
  }
}
