import { beforeEach, describe, expect, test } from 'vitest'
import { databaseNow } from '@/lib/platform/db/clock'
import { openDatabase } from '@/lib/platform/db/database'
import { schedulerHealth } from '@/lib/publishing/deployments/scheduler-health'
import { getSchedule } from '@/lib/publishing/schedules/get-schedule'
import { hasServer, useDatabase } from '@/test/database'
import { HOUR, openDesk, runtimeOn } from '@/test/desk'
import { approach, arm, history, LONG_AGO, sweepAhead, sweepDue } from '@/test/sweep'
import { sweep } from './sweep'

const database = useDatabase()
beforeEach(database.empty)

describe('what is due', () => {
  test('goes out as one deployment by System, with an audit row for each page, and only once', async () => {
    const desk = await openDesk(database.db)
    const pages = await arm(desk, 3, await desk.fromNow(HOUR))
    expect(await sweepDue(desk.runtime)).toEqual({ published: 0, failed: 0 })

    await desk.pass(HOUR + 5_000)
    expect(await sweepDue(desk.runtime)).toEqual({ published: 3, failed: 0 })
    expect(await sweepDue(desk.runtime)).toEqual({ published: 0, failed: 0 })

    const [deployment, ...others] = await history(desk)
    expect(others).toEqual([])
    expect(deployment).toMatchObject({ status: 'live', badge: 'Pages', pageCount: 3, attempts: 1, error: null })
    expect(deployment!.initiator).toEqual({ type: 'system', id: 'system', name: 'System' })
    expect(deployment!.lateMs).toBe(Date.parse(deployment!.liveAt!) - Date.parse(deployment!.plannedAt))
    for (const page of pages) {
      expect(await desk.reload(page)).toMatchObject({
        liveVersionId: page.versionId,
        publishedAt: deployment!.plannedAt,
      })
      expect((await desk.audit(page)).filter(({ action }) => action === 'document.published')).toMatchObject([
        { actorName: 'System', details: { deploymentId: deployment!.id, lastAuthorizedBy: { name: 'Editor' } } },
      ])
    }
  })

  test('forms one cohort whatever its instants, and leaves a coming slot alone', async () => {
    const desk = await openDesk(database.db)
    await arm(desk, 1, LONG_AGO)
    await arm(desk, 2, '2021-07-01T09:00:00.000Z')
    const [coming] = await arm(desk, 1, await desk.fromNow(HOUR))

    expect(await sweepAhead(desk.runtime)).toEqual({ published: 3, failed: 0 })
    expect(await history(desk)).toMatchObject([{ pageCount: 3, plannedAt: LONG_AGO }])
    expect((await desk.reload(coming!)).liveVersionId).toBeNull()
  })

  test('goes out in following jobs when it is above the cohort limit, and workspaces take turns', async () => {
    const env = { PRESSTIME_COHORT_LIMIT: '2' }
    const [busy, quiet] = [await openDesk(database.db, { env }), await openDesk(database.db, { env })]
    await arm(busy, 9, LONG_AGO)
    await arm(quiet, 1, '2021-07-01T09:00:00.000Z')

    expect(await sweepDue(busy.runtime)).toEqual({ published: 10, failed: 0 })
    const [many, [one]] = [await history(busy), await history(quiet)]
    expect(many.map(({ pageCount }) => pageCount)).toEqual([2, 2, 2, 2, 1])
    expect(one!.liveAt! < many.at(-1)!.liveAt!).toBe(true)
  })

  test('stays unpublished while scheduling is turned off', async () => {
    const desk = await openDesk(database.db)
    const [page] = await arm(desk, 1, LONG_AGO)
    const off = runtimeOn(database.db, { config: { scheduledPublication: { enabled: false } } })

    expect(await sweepDue(off)).toEqual({ published: 0, failed: 0 })
    expect(await getSchedule(desk.editor, { documentId: page!.id })).toMatchObject({ overdue: true, attempts: 0 })
  })
})

describe('a coming slot', () => {
  test('is waited for, is never seen early or in part, and its rows carry the instant', async () => {
    const desk = await openDesk(database.db)
    const far = await desk.fromNow(HOUR)
    const [page] = await arm(desk, 40, far)
    await approach(desk, far, 1_500)
    const { publishAt } = await getSchedule(desk.editor, { documentId: page!.id })

    const swept = sweepAhead(desk.runtime)
    let seen = 0
    while (seen === 0) {
      seen = await database.db.client.livePage.count()
      if (seen > 0) expect((await databaseNow(database.db.client)).toISOString() >= publishAt).toBe(true)
    }
    expect(seen).toBe(40)
    await swept
    const [deployment] = await history(desk)
    expect(deployment!.plannedAt).toBe(publishAt)
    expect(deployment!.lateMs).toBeGreaterThanOrEqual(0)
    expect((await desk.reload(page!)).publishedAt).toBe(publishAt)
  })

  test('never merges with one a millisecond later, and they commit in order', async () => {
    const desk = await openDesk(database.db)
    const far = await desk.fromNow(HOUR)
    await arm(desk, 2, new Date(Date.parse(far) + 1).toISOString())
    await arm(desk, 1, far)
    await approach(desk, far, 1_000)

    await sweepAhead(desk.runtime)
    const [first, second] = await history(desk)
    expect([first!.pageCount, second!.pageCount]).toEqual([1, 2])
    expect(Date.parse(second!.plannedAt) - Date.parse(first!.plannedAt)).toBe(1)
    expect(first!.liveAt! <= second!.liveAt!).toBe(true)
  })

  test('does not hold up the answer to a call, and neither does a retry that is minutes off', async () => {
    const hooks = {
      beforeStatusChange: ({ path }: { path: string }) => path === 'page-1' && Promise.reject(new Error('No')),
    }
    const desk = await openDesk(database.db, { config: { hooks } })
    await arm(desk, 2, LONG_AGO)
    const [coming] = await arm(desk, 1, await desk.fromNow(170_000))

    const stop = new AbortController()
    let answer
    await sweep(desk.runtime, {
      kind: 'call',
      signal: stop.signal,
      onCaughtUp(tally) {
        answer = tally
        stop.abort()
      },
    })
    expect(answer).toEqual({ published: 1, failed: 1 })
    expect((await desk.reload(coming!)).liveVersionId).toBeNull()
  })

  test('is noticed by a ticker that was already running', async () => {
    const desk = await openDesk(database.db)
    const stop = new AbortController()
    const ticking = sweep(desk.runtime, { kind: 'ticker', signal: stop.signal })
    await expect.poll(async () => (await schedulerHealth(desk.runtime)).ok, { timeout: 20_000 }).toBe(true)

    const [page] = await arm(desk, 1, await desk.fromNow(800))
    await expect.poll(async () => (await desk.reload(page!)).liveVersionId, { timeout: 20_000 }).toBe(page!.versionId)
    stop.abort()
    expect(await ticking).toEqual({ published: 1, failed: 0 })
  })

  test('is handed back by a stopping server, for the next sweep to take at once', async () => {
    const stop = new AbortController()
    const hooks = { beforeStatusChange: () => stop.abort() }
    const desk = await openDesk(database.db, { config: { hooks, hookTimeoutSeconds: 60 } })
    await arm(desk, 1, await desk.fromNow(50_000))

    expect(await sweepAhead(desk.runtime, stop.signal)).toEqual({ published: 0, failed: 0 })
    await database.db.client
      .$executeRaw`UPDATE schedules SET due_at = utc_now(), ready_at = utc_now() + interval '1 ms'`
    expect(await sweepDue(desk.runtime)).toEqual({ published: 1, failed: 0 })
    expect(await history(desk)).toMatchObject([{ status: 'live', attempts: 1 }])
  })
})

describe('health', () => {
  test('fails before the first sweep, and after three minutes without one', async () => {
    const runtime = runtimeOn(database.db)
    expect(await schedulerHealth(runtime)).toMatchObject({ ok: false, problem: 'never_swept', sweeping: false })
    await sweep(runtime, { kind: 'wake', signal: new AbortController().signal })
    expect(await schedulerHealth(runtime)).toMatchObject({ problem: 'never_swept' })

    await sweepDue(runtime)
    await database.db.client.$executeRaw`UPDATE heartbeat SET swept_at = swept_at - interval '150 s'`
    expect(await schedulerHealth(runtime)).toMatchObject({ ok: true, sweeping: true })
    await database.db.client.$executeRaw`UPDATE heartbeat SET swept_at = swept_at - interval '31 s'`
    expect(await schedulerHealth(runtime)).toMatchObject({ ok: false, problem: 'stalled' })
  })

  test('fails once a page has been overdue for two minutes, counting a back-dated one from when it was armed', async () => {
    const desk = await openDesk(database.db)
    await sweepDue(desk.runtime)
    await arm(desk, 1, LONG_AGO)
    await desk.pass(90_000)
    expect(await schedulerHealth(desk.runtime)).toMatchObject({ ok: true })
    await desk.pass(31_000)
    expect(await schedulerHealth(desk.runtime)).toMatchObject({ ok: false, problem: 'overdue', sweeping: true })
    await sweepDue(desk.runtime)
    expect(await schedulerHealth(desk.runtime)).toMatchObject({ ok: true })
  })
})

describe.skipIf(!hasServer)('on a server', () => {
  test.each([
    ['default_transaction_isolation=serializable', /must be "read committed"/],
    ['DateStyle=German', /DateStyle is "German/],
  ])('a session with %s is refused, and is no sign of life', async (setting, reason) => {
    const url = new URL(database.url)
    url.searchParams.set('options', `-c ${setting}`)
    const db = openDatabase({ url: url.href, embedded: false })
    await expect(sweepDue(runtimeOn(db)).finally(db.close)).rejects.toThrow(reason)
    expect(await schedulerHealth(runtimeOn(database.db))).toMatchObject({ problem: 'never_swept' })
  })
})
