import { readFileSync } from 'node:fs'
import { beforeEach, expect, test } from 'vitest'
import { enterAsSystem } from '@/lib/identity/access/context'
import { withConnection } from '@/lib/platform/db/connection'
import { changesOn } from '@/test/changes'
import { useDatabase } from '@/test/database'
import { HOUR, openDesk, type Desk } from '@/test/desk'
import { withChecks } from '@/test/rules'
import { arm, history, last, LONG_AGO, sweepDue } from '@/test/sweep'
import { findNextCohorts, readCohort } from './cohorts'
import { failPages } from './fail-pages'
import { listDeploymentPages } from './list-deployment-pages'
import { revertDeployment } from './revert'
import { beginAttempt } from './transitions'

const database = useDatabase()
beforeEach(database.empty)

const LATER = '2021-07-01T09:00:00.000Z'
const MIGRATION = readFileSync('prisma/migrations/0014_deployment_targets/migration.sql', 'utf8')

/** Begins an attempt at the workspace's next cohort and leaves it, as a worker that is killed does. */
async function abandonAttempt(desk: Desk) {
  const { client } = database.db
  const ctx = await enterAsSystem(desk.runtime, desk.admin.workspace.id)
  const horizon = new Date(await desk.fromNow(2 * HOUR))
  const [next] = await findNextCohorts(client, horizon, { workspaceId: ctx.workspace.id })
  const cohort = (await readCohort(client, ctx, next!))!
  return { ctx, targetIds: cohort.targetIds, ...(await beginAttempt(client, ctx, cohort)) }
}

async function pagesOf(desk: Desk, deploymentId: string) {
  return (await listDeploymentPages(desk.admin, { deploymentId })).items.map(({ documentId }) => documentId)
}

const idsOf = (pages: { id: string }[]) => pages.map(({ id }) => id).sort()

test('a waiting deployment has the pages that it set out with, whatever their instants, and none that came later', async () => {
  const desk = await openDesk(database.db)
  const [moved, ...staying] = [...(await arm(desk, 2, LONG_AGO)), ...(await arm(desk, 1, LATER))]
  const { deploymentId } = await abandonAttempt(desk)
  await arm(desk, 1, LONG_AGO)
  await desk.schedule(moved!)
  expect(await pagesOf(desk, deploymentId)).toEqual(idsOf(staying))

  await sweepDue(desk.runtime)
  expect(await history(desk)).toMatchObject([{ id: deploymentId, status: 'live', attempts: 2, pageCount: 3 }])
  expect(await database.db.client.deployment.findMany()).toMatchObject([{ targetIds: [] }])
})

test('a deployment that has lost all of its pages does not take up others that share their instant', async () => {
  const desk = await openDesk(database.db)
  const [page] = await arm(desk, 1, LONG_AGO)
  await abandonAttempt(desk)
  await desk.edit(page!)
  await arm(desk, 1, LONG_AGO)
  await sweepDue(desk.runtime)
  expect(await history(desk)).toMatchObject([{ status: 'superseded' }, { status: 'live', attempts: 1 }])
})

test('deployments from before their targets were stored keep their pages in every state, and go on as themselves', async () => {
  const { client } = database.db
  const desks = new Map<string, Desk>()
  async function scene(name: string, setUp: (desk: ReturnType<typeof withChecks>) => Promise<unknown>) {
    const desk = withChecks(await openDesk(database.db))
    desks.set(name, desk)
    await setUp(desk)
  }
  const fail = (number: number) => async (desk: Desk) => {
    await arm(desk, 2, LONG_AGO)
    const { ctx, targetIds, ...attempt } = await abandonAttempt(desk)
    const reasons = new Map(targetIds.map((id) => [id, 'Out of ink.']))
    await failPages(client, ctx, { ...attempt, number }, { reasons, othersGoAhead: false })
  }
  const inBuild = (status: 'queued' | 'building' | 'waiting' | 'failed') => async (desk: Desk) => {
    await arm(desk, 2, await desk.fromNow(HOUR))
    const { ctx, deploymentId, targetIds, instant } = await abandonAttempt(desk)
    await arm(desk, 1, instant.toISOString())
    const facts = { deploymentId, targetIds, instant, expectedAt: instant, fingerprint: '', attempts: 1, steps: [] }
    const state = status === 'failed' ? 'building' : status
    const build = await client.build.create({ data: { ...facts, workspaceId: ctx.workspace.id, state } })
    await client.deployment.update({ where: { id: deploymentId }, data: { status, buildId: build.id } })
  }

  await scene('coming', async (desk) => {
    await arm(desk, 2, await desk.fromNow(HOUR))
    await arm(desk, 1, await desk.fromNow(1.5 * HOUR))
    await abandonAttempt(desk)
  })
  await scene('overdue', async (desk) => {
    for (const instant of [LONG_AGO, LATER, await desk.fromNow(HOUR)]) await arm(desk, 1, instant)
    await abandonAttempt(desk)
  })
  await scene('retrying', fail(1))
  await scene('failed', fail(3))
  await scene('live', async (desk) => desk.publish(await desk.draft()))
  await scene('superseded', async (desk) => {
    await arm(desk, 1, await desk.fromNow(HOUR))
    const { deploymentId: id } = await abandonAttempt(desk)
    await client.deployment.update({ where: { id }, data: { status: 'superseded' } })
  })
  await scene('undo', async (desk) => {
    await desk.publish(await desk.draft())
    await changesOn(desk).wantApprover()
    await revertDeployment(desk.editor, { deploymentId: (await last(desk)).id })
  })
  await scene('applied', async (desk) => {
    await desk.publish(await desk.draft())
    await arm(desk, 1, LONG_AGO)
    const data = { status: 'waiting', liveAt: null, appliedAt: new Date(LATER) } as const
    await client.deployment.update({ where: { id: (await last(desk)).id }, data })
  })
  for (const status of ['queued', 'building', 'waiting', 'failed'] as const)
    await scene(`${status} build`, inBuild(status))

  async function everyDeployment() {
    const seen: Record<string, unknown> = {}
    for (const [name, desk] of desks) seen[name] = [await history(desk), await pagesOf(desk, (await last(desk)).id)]
    return seen
  }
  const targetsInBuilds = () =>
    client.deployment.findMany({ where: { buildId: { not: null } }, orderBy: { id: 'asc' } })
  const before = [await everyDeployment(), await targetsInBuilds()]
  const earlierShape = 'ALTER TABLE deployments DROP target_ids, DROP instant'
  await withConnection(database.url, (connection) => connection.query(`${earlierShape}; ${MIGRATION}`))
  expect([await everyDeployment(), await targetsInBuilds()]).toEqual(before)

  const resumed = ['coming', 'overdue', 'retrying', 'failed'].map((name) => desks.get(name)!)
  for (const desk of resumed) expect(await pagesOf(desk, (await last(desk)).id)).toHaveLength(2)
  for (const desk of resumed) await desk.pass(desk === desks.get('coming') ? HOUR : 0.5 * HOUR)
  await sweepDue(resumed[0]!.runtime)
  for (const desk of resumed) expect(await history(desk)).toMatchObject([{ status: 'live', pageCount: 2, attempts: 2 }])
})
