import { setTimeout as sleep } from 'node:timers/promises'
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import { openDatabase } from '@/lib/platform/db/database'
import { migrate } from '@/lib/platform/db/migrate'
import { countWrittenAhead, takeClock } from '@/test/clock'
import { hasServer, useDatabase } from '@/test/database'
import { HOUR, openDesk, type Desk } from '@/test/desk'
import { closeGate, type Moment } from '@/test/gate'
import { startPostgres } from '@/test/postgres-server'
import { startRelay } from '@/test/relay'
import { startWorker } from '@/test/start-worker'
import { arm, history, LONG_AGO, sweepDue } from '@/test/sweep'
import { countLive, expectPublishedOnce, tickHere, watchLiveCount } from '@/test/workers'

const database = useDatabase()
beforeEach(database.empty)

const PAGES = 20
const LONG_LEASE = { PRESSTIME_LEASE_SECONDS: '600' }
const SHORT_LEASE = { PRESSTIME_LEASE_SECONDS: '2' }

/** A config module whose hook says that it was called, and never answers. */
const hanging = (hook: string) => `export default {
  hookTimeoutSeconds: 60,
  hooks: { ${hook}: () => new Promise(() => console.log('{"msg":"in the hook"}')) },
}`

async function deskWithDue(pages: number) {
  const desk = await openDesk(database.db)
  await arm(desk, pages, LONG_AGO)
  return desk
}

/** Starts a worker, and returns once it has written a cohort and is waiting for the instant, on a stopped clock. */
async function workerInLead(pages: number, url = database.url) {
  const [desk, clock] = [await openDesk(database.db), await takeClock(database.db)]
  const instant = await desk.fromNow(HOUR)
  await arm(desk, pages, instant)
  await clock.stopAt(instant, -50)
  onTestFinished(() => clock.runFrom(instant))
  const worker = startWorker(url, { env: LONG_LEASE })
  await expect.poll(() => countWrittenAhead(database.db)).toBe(1)
  return { desk, clock, instant, worker }
}

const countAwaitingOutcome = () =>
  database.db.client
    .$executeRaw`SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`

/** Lets a dead worker's lease run out, and sweeps. */
async function takeOver(desk: Desk) {
  await database.db.client.$executeRaw`UPDATE leases SET expires_at = utc_now()`
  return sweepDue(desk.runtime)
}

describe.skipIf(!hasServer)('after kill -9 of the worker, a cohort goes out whole and once', () => {
  test('in a before hook, and not until its lease has run out', async () => {
    const desk = await deskWithDue(PAGES)
    const worker = startWorker(database.url, { env: LONG_LEASE, config: hanging('beforeStatusChange') })
    await worker.logged('in the hook')
    await worker.kill()

    expect(await sweepDue(desk.runtime)).toEqual({ published: 0, failed: 0 })
    await takeOver(desk)
    expect(await expectPublishedOnce(desk, PAGES)).toMatchObject([{ status: 'live', attempts: 1 }])
  })

  test.each<[string, Moment, number, number]>([
    ['before its transaction', 'opening', 2, PAGES],
    ['among its writes', 'writing', 2, 500],
    ['just before its commit', 'written', 1, 500],
    ['during its commit', 'committing', 1, PAGES],
  ])('%s, under the same deployment', async (_, moment, attempts, pages) => {
    const desk = await deskWithDue(pages)
    const [gate, seen] = [await closeGate(database.url, moment), await watchLiveCount(desk)]
    const worker = startWorker(database.url, { env: LONG_LEASE })
    await gate.reached()
    await worker.kill()
    await gate.open()

    await takeOver(desk)
    expect(await expectPublishedOnce(desk, pages)).toMatchObject([{ status: 'live', pageCount: pages, attempts }])
    expect(await seen()).toEqual([0, pages])
  })

  test('in an after hook, and leaves no lease behind', async () => {
    const desk = await deskWithDue(PAGES)
    const worker = startWorker(database.url, { env: LONG_LEASE, config: hanging('afterStatusChange') })
    await worker.logged('in the hook')
    await worker.kill()

    await arm(desk, 1, LONG_AGO)
    expect(await sweepDue(desk.runtime)).toEqual({ published: 1, failed: 0 })
    expect(await expectPublishedOnce(desk, PAGES + 1)).toMatchObject([
      { pageCount: PAGES, attempts: 1 },
      { pageCount: 1 },
    ])
  })
})

describe.skipIf(!hasServer)('a worker that is paused past its lease', () => {
  test.each<[string, Moment]>([
    ['outside', 'opening'],
    ['inside', 'writing'],
  ])('%s its transaction is overtaken, changes nothing when it resumes, and works on', async (_, moment) => {
    const desk = await deskWithDue(50)
    const gate = await closeGate(database.url, moment)
    const worker = startWorker(database.url, { env: SHORT_LEASE })
    await gate.reached()
    worker.signal('SIGSTOP')
    await gate.open()

    const stopTicking = tickHere(desk.runtime)
    const before = await expectPublishedOnce(desk, 50)
    expect(before).toMatchObject([{ status: 'live', pageCount: 50 }])
    expect(await stopTicking()).toEqual({ published: 50, failed: 0 })

    worker.signal('SIGCONT')
    await worker.logged('lease lost')
    expect(await history(desk)).toEqual(before)
    await arm(desk, 1, LONG_AGO)
    await expectPublishedOnce(desk, 51)
  })
})

describe.skipIf(!hasServer)('a cohort that is written ahead commits on its instant, and no sooner', () => {
  test.each(['SIGKILL', 'SIGSTOP'] as const)(
    "after its worker's %s, whatever limits the operator has set",
    async (signal) => {
      const url = new URL(database.url)
      url.searchParams.set('options', '-c client_connection_check_interval=10')
      const { desk, clock, instant, worker } = await workerInLead(PAGES, url.href)
      const seen = await watchLiveCount(desk)
      worker.signal(signal)
      await sleep(100)
      expect([await countWrittenAhead(database.db), await countLive(desk)]).toEqual([1, 0])

      await clock.stopAt(instant, 7)
      expect(await expectPublishedOnce(desk, PAGES)).toMatchObject([{ status: 'live', lateMs: 7, attempts: 1 }])
      expect(await seen()).toEqual([0, PAGES])
      await arm(desk, 1, LONG_AGO)
      expect(await sweepDue(desk.runtime)).toEqual({ published: 1, failed: 0 })
    },
  )

  test('when its worker is told to stop, however far off that is', async () => {
    const { desk, clock, instant, worker } = await workerInLead(PAGES)
    await clock.stopAt(instant, -20_000)
    worker.signal('SIGTERM')
    await worker.logged('stopping')
    await clock.runFrom(instant, -200)

    expect(await worker.ended).toBe(0)
    expect(await countLive(desk)).toBe(PAGES)
    expect(await expectPublishedOnce(desk, PAGES)).toMatchObject([{ attempts: 1 }])
  })

  test('when its connection is cut, and the worker finds that out', async () => {
    const relay = await startRelay(database.url)
    onTestFinished(relay.close)
    const { desk, clock, instant, worker } = await workerInLead(PAGES, relay.url)
    relay.cut()
    await expect.poll(countAwaitingOutcome).toBe(1)
    await clock.stopAt(instant)

    await worker.logged('deployment live')
    expect(await expectPublishedOnce(desk, PAGES)).toMatchObject([{ attempts: 1, lateMs: 0, error: null }])
  })
})

describe.skipIf(!hasServer)('on a server', () => {
  test('three workers publish 200 pages once between them, and no job is run twice', async () => {
    const desk = await openDesk(database.db)
    const env = { ...LONG_LEASE, PRESSTIME_COHORT_LIMIT: '10' }
    const workers = [1, 2, 3].map(() => startWorker(database.url, { env }))
    for (const worker of workers) await worker.logged('started')
    await arm(desk, 200, await desk.fromNow(500))

    await expect.poll(() => countLive(desk)).toBe(200)
    for (const worker of workers) worker.signal('SIGTERM')
    expect(await Promise.all(workers.map(({ ended }) => ended))).toEqual([0, 0, 0])
    expect(await expectPublishedOnce(desk, 200)).toMatchObject(
      Array(20).fill({ status: 'live', pageCount: 10, attempts: 1 }),
    )
    const messages = workers.flatMap((worker) => worker.messages()).filter((text) => !/^(started|stopping)$/.test(text))
    expect(messages).toEqual(Array(20).fill('deployment live'))
  })

  test('a worker outlives a crash of the database in the middle of its job, and finishes it', async () => {
    const server = await startPostgres()
    onTestFinished(server.remove)
    await migrate(server.url())
    const db = openDatabase({ url: server.url(), embedded: false })
    onTestFinished(db.close)
    const desk = await openDesk(db)
    await arm(desk, PAGES, LONG_AGO)
    const gate = await closeGate(server.url(), 'written')
    const worker = startWorker(server.url(), { env: LONG_LEASE })
    await gate.reached()

    await server.stop('immediate')
    await worker.logged('sweep could not read the queue')
    await server.start()
    await worker.logged('deployment live')
    expect(await expectPublishedOnce(desk, PAGES)).toMatchObject([{ status: 'live', attempts: 2, error: null }])
  })
})
