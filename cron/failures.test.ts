import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import { changeStatus } from '@/lib/editing/documents/change-status'
import type { StatusChangeEvent } from '@/lib/platform/config/config'
import { retryDelayMs } from '@/lib/publishing/deployments/attempts'
import { listDeployments } from '@/lib/publishing/deployments/deployments'
import { listDeploymentPages } from '@/lib/publishing/deployments/list-deployment-pages'
import { retryDeployment, retrySchedule } from '@/lib/publishing/deployments/retry'
import { cancelSchedule } from '@/lib/publishing/schedules/cancel-schedule'
import { getSchedule } from '@/lib/publishing/schedules/get-schedule'
import { pauseWorkspace } from '@/lib/publishing/schedules/pause-workspace'
import { useDatabase } from '@/test/database'
import { HOUR, openDesk, type Desk } from '@/test/desk'
import { approach, arm, history, last, LONG_AGO, sweepAhead, sweepDue } from '@/test/sweep'

const database = useDatabase()
beforeEach(database.empty)

const scheduleOf = (desk: Desk, page?: { id: string }) => getSchedule(desk.editor, { documentId: page!.id })
const failures = () => database.db.client.auditEvent.count({ where: { action: 'deployment.failed' } })

/** Has the database refuse the rows of a table that meet a condition. */
async function refuse(table: string, condition: string) {
  await database.db.client.$executeRawUnsafe(
    `CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE EXCEPTION 'Out of ink.'; END $$`,
  )
  await database.db.client.$executeRawUnsafe(
    `CREATE TRIGGER fault BEFORE INSERT ON ${table} FOR EACH ROW WHEN (${condition}) EXECUTE FUNCTION fault()`,
  )
}
const mend = () => database.db.client.$executeRawUnsafe('DROP FUNCTION IF EXISTS fault CASCADE')
afterEach(mend)

test('the pauses between attempts are short twice, then 1, 2, 4, 8 and 15 minutes', () => {
  expect([1, 2].map(retryDelayMs)).toEqual([250, 1_000])
  expect([3, 4, 5, 6, 7, 8, 5_000].map((attempts) => retryDelayMs(attempts) / 60_000)).toEqual([1, 2, 4, 8, 15, 15, 15])
})

describe('a job that fails', () => {
  async function failedJob() {
    const desk = await openDesk(database.db)
    const pages = await arm(desk, 3, LONG_AGO)
    await refuse('audit_events', `NEW.action = 'deployment.live'`)
    expect(await sweepDue(desk.runtime)).toEqual({ published: 0, failed: 3 })
    const [deployment] = await history(desk)
    return { desk, pages, deploymentId: deployment!.id }
  }

  test('is tried three times, publishes nothing, and then backs off under the same deployment', async () => {
    const { desk, pages, deploymentId } = await failedJob()
    const error = 'The database refused it: Out of ink.'
    expect(await history(desk)).toMatchObject([{ status: 'failed', attempts: 3, error, pageCount: 3 }])
    expect(await scheduleOf(desk, pages[0])).toMatchObject({
      state: 'armed',
      overdue: true,
      attempts: 3,
      lastError: error,
    })
    expect(await database.db.client.livePage.count()).toBe(0)

    await desk.pass(30_000)
    expect(await sweepDue(desk.runtime)).toEqual({ published: 0, failed: 0 })
    await desk.pass(30_000)
    expect(await sweepDue(desk.runtime)).toEqual({ published: 0, failed: 3 })
    expect(await history(desk)).toMatchObject([{ status: 'failed', attempts: 4 }])
    expect(await failures()).toBe(1)

    await mend()
    await desk.pass(120_000)
    expect(await sweepDue(desk.runtime)).toEqual({ published: 3, failed: 0 })
    expect(await history(desk)).toMatchObject([{ id: deploymentId, status: 'live', attempts: 5, error: null }])
  })

  test('goes out with the next sweep after Retry, without any page withdrawn meanwhile', async () => {
    const { desk, pages, deploymentId } = await failedJob()
    await mend()
    await desk.edit(pages[0]!)
    await cancelSchedule(desk.editor, { documentId: pages[1]!.id })
    await expect(retryDeployment(desk.writer, { deploymentId })).rejects.toMatchObject({ code: 'NOT_FOUND' })
    await expect(retrySchedule(desk.writer, { documentId: pages[2]!.id })).rejects.toMatchObject({ code: 'FORBIDDEN' })

    await retrySchedule(desk.editor, { documentId: pages[2]!.id })
    expect(await sweepDue(desk.runtime)).toEqual({ published: 1, failed: 0 })
    expect(await history(desk)).toMatchObject([{ id: deploymentId, status: 'live', attempts: 4, pageCount: 1 }])
    await expect(retryDeployment(desk.editor, { deploymentId })).rejects.toMatchObject({ code: 'INVALID_TRANSITION' })
  })

  test('offers Retry, and says why not while it is paused or once its pages are withdrawn', async () => {
    const { desk, pages, deploymentId } = await failedJob()
    async function expectUnavailable(why: RegExp) {
      const { actions, whyNotRetried } = await last(desk)
      expect(whyNotRetried).toMatch(why)
      expect(actions).toEqual({ retry: { unavailable: whyNotRetried } })
      await expect(retryDeployment(desk.editor, { deploymentId })).rejects.toThrow(why)
    }
    expect((await last(desk)).actions).toEqual({ retry: {} })
    await pauseWorkspace(desk.editor)
    await expectUnavailable(/paused/)
    for (const { id } of pages) await cancelSchedule(desk.editor, { documentId: id })
    await expectUnavailable(/edited, moved or cancelled/)
  })

  test('holds up nothing that comes due while it backs off', async () => {
    const { desk } = await failedJob()
    await mend()
    await arm(desk, 2, LONG_AGO)
    expect(await sweepDue(desk.runtime)).toEqual({ published: 2, failed: 0 })
    expect((await history(desk)).map(({ status }) => status)).toEqual(['failed', 'live'])
  })

  test('is superseded when its pages are all withdrawn before a retry', async () => {
    const { desk, pages, deploymentId } = await failedJob()
    await retryDeployment(desk.editor, { deploymentId })
    for (const { id } of pages) await cancelSchedule(desk.editor, { documentId: id })
    await sweepDue(desk.runtime)
    expect(await history(desk)).toMatchObject([{ status: 'superseded', retryAt: null }])
  })
})

test('a call answers and ends even when a workspace cannot record its attempts, and the others go out', async () => {
  const [stuck, other] = [await openDesk(database.db), await openDesk(database.db)]
  await arm(stuck, 3, LONG_AGO)
  await arm(other, 2, LONG_AGO)
  await refuse('deployments', `NEW.workspace_id = '${stuck.admin.workspace.id}'`)
  expect(await sweepDue(stuck.runtime)).toEqual({ published: 2, failed: 3 })

  await mend()
  expect(await sweepDue(stuck.runtime)).toEqual({ published: 3, failed: 0 })
})

describe('one bad page is held back alone, with its reason', () => {
  async function expectHeldAlone(desk: Desk, reason: string) {
    const pages = await arm(desk, 7, LONG_AGO)
    expect(await sweepDue(desk.runtime)).toEqual({ published: 6, failed: 1 })
    expect(await scheduleOf(desk, pages[2])).toMatchObject({ state: 'armed', attempts: 3, lastError: reason })

    const [live, failed, ...others] = await history(desk)
    expect([live, others]).toMatchObject([{ status: 'live', pageCount: 6, error: null }, []])
    expect(failed).toMatchObject({ status: 'failed', pageCount: 1, error: reason })
    expect((await listDeploymentPages(desk.editor, { deploymentId: failed!.id })).items).toMatchObject([
      { path: 'page-3', change: 'pending', error: reason },
    ])
    expect((await listDeployments(desk.viewer, {})).items).toMatchObject([{ id: live!.id }])
  }

  test('when its hook throws', async () => {
    function beforeStatusChange({ path }: StatusChangeEvent) {
      if (path === 'page-3') throw new Error('It names no source.')
    }
    const desk = await openDesk(database.db, { config: { hooks: { beforeStatusChange } } })
    await expectHeldAlone(desk, 'The beforeStatusChange hook stopped it: It names no source.')
  })

  test('when its hook never answers', async () => {
    const beforeStatusChange = ({ path }: StatusChangeEvent) => path === 'page-3' && new Promise(() => {})
    const desk = await openDesk(database.db, { config: { hooks: { beforeStatusChange }, hookTimeoutSeconds: 0.2 } })
    await expectHeldAlone(desk, 'The beforeStatusChange hook stopped it: It timed out after 0.2 s.')
  })

  test('when the database refuses it', async () => {
    await refuse('live_pages', `NEW.path = 'page-3'`)
    await expectHeldAlone(await openDesk(database.db), 'The database refused it: Out of ink.')
  })

  test('and the rest keep their deployment when it was the earliest of them', async () => {
    const desk = await openDesk(database.db)
    await arm(desk, 1, LONG_AGO)
    await arm(desk, 2, '2021-07-01T09:00:00.000Z')
    await refuse('live_pages', `NEW.path = 'page-1'`)
    await sweepDue(desk.runtime)
    expect(await history(desk)).toMatchObject([{ status: 'live', pageCount: 2 }, { status: 'failed' }])
  })
})

describe('hooks', () => {
  test('get the same events by schedule as by hand, before and after the commit, outside any transaction', async () => {
    const calls: unknown[] = []
    const listen = (hook: string) => async (event: StatusChangeEvent) => {
      const live = await database.db.transaction(async (tx) => {
        await tx.$executeRaw`SELECT FROM documents WHERE id = ${event.documentId}::uuid FOR UPDATE NOWAIT`
        return tx.livePage.count({ where: { documentId: event.documentId } })
      })
      calls.push({ hook, live, ...event })
    }
    const hooks = { beforeStatusChange: listen('before'), afterStatusChange: listen('after') }
    const desk = await openDesk(database.db, { config: { hooks } })
    const [scheduled] = await arm(desk, 1, LONG_AGO)
    await sweepDue(desk.runtime)
    const manual = await desk.draft()
    await changeStatus(desk.editor, { documentId: manual.id, expectedVersionId: manual.versionId, status: 'published' })

    const pair = ({ id, versionId, path }: typeof manual, name: string) => {
      const page = { workspace: desk.slug, collection: 'news', documentId: id, versionId, path }
      const event = { ...page, from: 'draft', to: 'published', actor: expect.objectContaining({ name }) }
      return [
        { hook: 'before', live: 0, ...event },
        { hook: 'after', live: 1, ...event },
      ]
    }
    expect(calls).toEqual([...pair(scheduled!, 'System'), ...pair(manual, 'Editor')])
  })

  test('run a few at a time, once for each page, and a failing after hook undoes nothing', async () => {
    const told = new Set<string>()
    let [running, most, calls] = [0, 0, 0]
    async function beforeStatusChange() {
      calls += 1
      most = Math.max(most, (running += 1))
      await new Promise(setImmediate)
      running -= 1
    }
    function afterStatusChange({ documentId }: StatusChangeEvent) {
      told.add(documentId)
      throw new Error('The cache is down.')
    }
    const desk = await openDesk(database.db, { config: { hooks: { beforeStatusChange, afterStatusChange } } })
    await arm(desk, 1_000, LONG_AGO)
    await arm(desk, 5, LONG_AGO)

    expect(await sweepDue(desk.runtime)).toEqual({ published: 1_005, failed: 0 })
    expect({ calls, most, told: told.size }).toEqual({ calls: 1_005, most: 8, told: 1_005 })
  })

  test('pass only the version that they saw: a page edited while its hook runs stays back', async () => {
    const hooks = {
      beforeStatusChange: ({ documentId, versionId, path }: StatusChangeEvent) =>
        path === 'page-1' && desk.edit({ id: documentId, versionId }),
    }
    const desk: Desk = await openDesk(database.db, { config: { hooks } })
    const [edited] = await arm(desk, 2, LONG_AGO)

    expect(await sweepDue(desk.runtime)).toEqual({ published: 1, failed: 0 })
    expect(await scheduleOf(desk, edited)).toMatchObject({ state: 'needs_reconfirm' })
    expect(await history(desk)).toMatchObject([{ status: 'live', pageCount: 1 }])
  })

  test('that object ahead of the instant are asked again after it', async () => {
    let calls = 0
    const hooks = { beforeStatusChange: () => (calls += 1) === 1 && Promise.reject(new Error('Not yet.')) }
    const desk = await openDesk(database.db, { config: { hooks } })
    const far = await desk.fromNow(HOUR)
    await arm(desk, 1, far)
    await approach(desk, far, 1_000)

    expect(await sweepAhead(desk.runtime)).toEqual({ published: 1, failed: 0 })
    const [deployment] = await history(desk)
    expect(deployment).toMatchObject({ status: 'live', attempts: 2 })
    expect(deployment!.lateMs).toBeGreaterThanOrEqual(retryDelayMs(1))
  })
})
