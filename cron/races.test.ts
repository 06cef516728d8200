import { setTimeout as sleep } from 'node:timers/promises'
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import { POOL_SIZE } from '@/lib/platform/db/database'
import { publishNow } from '@/lib/publishing/deployments/publish-now'
import { cancelSchedule } from '@/lib/publishing/schedules/cancel-schedule'
import { pauseWorkspace } from '@/lib/publishing/schedules/pause-workspace'
import { openHostedSite } from '@/lib/reading/site/hosted-site'
import { listPageRefs } from '@/lib/reading/site/list-pages'
import { countWrittenAhead, takeClock } from '@/test/clock'
import { hasServer, useDatabase } from '@/test/database'
import { HOUR, openDesk, type Desk } from '@/test/desk'
import { startWorker } from '@/test/start-worker'
import { arm, history, sweepDue } from '@/test/sweep'
import { countLive, expectPublishedOnce, tickHere } from '@/test/workers'

const database = useDatabase()
beforeEach(database.empty)

type Page = { id: string; versionId: string }

const later = (instant: string, ms: number) => new Date(Date.parse(instant) + ms).toISOString()
const scheduleOf = ({ id }: Page) => database.db.client.schedule.findFirst({ where: { documentId: id } })

/** Arms pages for a slot an hour off, on a clock that the test controls. */
async function slotOf(count: number) {
  const [desk, clock] = [await openDesk(database.db), await takeClock(database.db)]
  const instant = await desk.fromNow(HOUR)
  return { desk, clock, instant, pages: await arm(desk, count, instant) }
}

/** Ticks until the test ends, when the clock is let past the instant so that the ticker can stop. */
async function enterLead({ desk, clock, instant }: Awaited<ReturnType<typeof slotOf>>) {
  await clock.stopAt(instant, -50)
  tickHere(desk.runtime)
  onTestFinished(() => clock.runFrom(instant))
  await expect.poll(() => countWrittenAhead(database.db)).toBeGreaterThan(0)
}

/** Each makes a change, and gives whether its answer said that the page had gone live first. */
const CHANGES = [
  async function edit(desk: Desk, page: Page) {
    const saved = await desk.edit(page, `The words for ${page.id}.`)
    expect(await desk.reload(page)).toMatchObject({
      status: 'draft',
      locales: { en: { body: `The words for ${page.id}.` } },
    })
    if (saved.liveVersionId) return true
    expect(await scheduleOf(page)).toMatchObject({ state: 'needs_reconfirm' })
    return false
  },
  (desk: Desk, page: Page) => isToldLive(cancelSchedule(desk.editor, { documentId: page.id })),
  async (desk: Desk, page: Page) => isToldLive(desk.schedule(page, await desk.fromNow(HOUR))),
]

async function isToldLive(change: Promise<unknown>) {
  try {
    await change
    return false
  } catch (error) {
    expect(error).toMatchObject({ name: 'Refusal', message: expect.stringMatching(/(went|gone|already) live/) })
    return true
  }
}

const change = (desk: Desk, page: Page, index: number) => CHANGES[index % CHANGES.length]!(desk, page)

async function countBlocked() {
  const [row] = await database.db.client.$queryRaw<{ count: number }[]>`
    SELECT count(*)::int FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`
  return row!.count
}

describe.skipIf(!hasServer)('inside the lead', () => {
  test('edits, cancels and reschedules wait and are told that the page went live, and nothing else waits', async () => {
    const slot = await slotOf(3 * (POOL_SIZE.read + POOL_SIZE.write))
    const { desk, clock, instant, pages } = slot
    const other = await desk.draft()
    await enterLead(slot)

    let answered = 0
    const answers = Promise.all(pages.map((page, index) => change(desk, page, index).finally(() => (answered += 1))))
    await expect.poll(countBlocked, { interval: 5 }).toBeGreaterThan(0)
    await desk.edit(await desk.edit(other))
    expect(await desk.reload(pages[0]!)).toMatchObject({ liveVersionId: null })
    expect({ answered, live: await countLive(desk) }).toEqual({ answered: 0, live: 0 })

    await clock.runFrom(instant)
    expect(await answers).toEqual(pages.map(() => true))
    expect(await expectPublishedOnce(desk, pages.length)).toMatchObject([{ attempts: 1 }])
    for (const page of pages) expect((await desk.reload(page)).liveVersionId).toBe(page.versionId)
  })

  test("other pages go up and down by hand meanwhile, and a list's total is right throughout", async () => {
    const slot = await slotOf(3)
    const { desk } = slot
    const publish = async () => {
      const { id, versionId } = await desk.draft()
      return publishNow(desk.editor, { documentId: id, expectedVersionId: versionId })
    }
    const first = await publish()
    const total = async () =>
      (await listPageRefs(await openHostedSite(desk.runtime, desk.admin.workspace.slug), 'news', {})).total
    await enterLead(slot)

    await publish()
    expect(await total()).toBe(2)
    await unpublishDocument(desk.editor, { documentId: first.id })
    expect(await total()).toBe(1)

    await slot.clock.runFrom(slot.instant)
    await expect.poll(total).toBe(4)
    await publish()
    expect(await database.db.client.liveCount.findMany()).toMatchObject([{ pages: 5 }])
  })

  test('a pause is answered at once, and the cohort that is written already never commits', async () => {
    const slot = await slotOf(3)
    const { desk, clock, instant } = slot
    await enterLead(slot)
    await pauseWorkspace(desk.editor)
    await expect.poll(() => countWrittenAhead(database.db)).toBe(0)

    await clock.runFrom(instant)
    await expect.poll(() => sweepDue(desk.runtime).then(() => history(desk))).toMatchObject([{ status: 'superseded' }])
    expect([await countLive(desk), await database.db.client.schedule.count()]).toEqual([0, 3])
  })

  test('a page that joins the slot follows it, with no time needing to pass', async () => {
    const slot = await slotOf(5)
    const { desk, clock, instant } = slot
    await enterLead(slot)
    await desk.schedule(await desk.draft(), instant)

    await clock.stopAt(instant)
    const deployments = await expectPublishedOnce(desk, 6)
    expect(deployments.map(({ pageCount, plannedAt, liveAt }) => [pageCount, plannedAt, liveAt])).toEqual([
      [5, instant, instant],
      [1, instant, instant],
    ])
  })

  test('more cohorts than connections leave the sweep able to plan, and none goes out early', async () => {
    const slot = await slotOf(2)
    const join = async () => {
      const desk = await openDesk(database.db)
      await arm(desk, 2, slot.instant)
      return desk
    }
    const desks = [slot.desk, ...(await Promise.all(Array.from({ length: POOL_SIZE.sweep + 1 }, join)))]
    await enterLead(slot)
    const countOpened = () => database.db.client.deployment.count({ where: { status: 'waiting' } })
    await expect.poll(countOpened).toBe(desks.length)
    desks.push(await join())
    await expect.poll(countOpened).toBe(desks.length)
    expect(await database.db.client.livePage.count()).toBe(0)

    await slot.clock.stopAt(slot.instant)
    for (const desk of desks) expect(await expectPublishedOnce(desk, 2)).toMatchObject([{ attempts: 1 }])
  })
})

describe.skipIf(!hasServer)('on a server', () => {
  test('each change that races the instant either stops its page or is told that it went live', async () => {
    const { desk, clock, instant, pages } = await slotOf(46)
    const [, ...raced] = pages
    await clock.stopAt(instant, -10_000)
    const worker = startWorker(database.url)
    await worker.logged('started')

    await clock.runFrom(instant, -1_200)
    const told = await Promise.all(raced.map((page, index) => sleep(index * 35).then(() => change(desk, page, index))))
    await worker.logged('deployment live')

    const live = await Promise.all(raced.map(async (page) => (await desk.reload(page)).liveVersionId))
    expect(live).toEqual(raced.map(({ versionId }, index) => (told[index] ? versionId : null)))
    expect(await history(desk)).toMatchObject([
      { status: 'live', attempts: 1, pageCount: 1 + told.filter(Boolean).length },
    ])
  })

  test("a server whose clock is an hour fast arms and publishes by the database's", async () => {
    const [desk, clock] = [await openDesk(database.db), await takeClock(database.db)]
    const now = later(new Date().toISOString(), -HOUR)
    await clock.stopAt(now)
    const [instant, page] = [later(now, 50), await desk.draft()]
    expect(await desk.schedule(page, instant)).toMatchObject({ overdue: false })
    await enterLead({ desk, clock, instant, pages: [page] })
    expect(await countLive(desk)).toBe(0)

    await clock.stopAt(instant)
    expect(await expectPublishedOnce(desk, 1)).toMatchObject([{ liveAt: instant, lateMs: 0 }])
  })

  test('so does one whose clock is an hour slow', async () => {
    const { desk, clock, instant } = await slotOf(1)
    await clock.stopAt(instant)
    await expect(desk.schedule(await desk.draft(), later(instant, -1))).rejects.toMatchObject({ code: 'TIME_IN_PAST' })
    expect(await sweepDue(desk.runtime)).toEqual({ published: 1, failed: 0 })
    expect(await history(desk)).toMatchObject([{ liveAt: instant, lateMs: 0 }])
  })

  test('a page that stays locked fails its job with that reason, rather than hang it', async () => {
    const desk = await openDesk(database.db, { env: { PRESSTIME_LEASE_SECONDS: '1' } })
    tickHere(desk.runtime)
    const page = await desk.draft()
    await desk.schedule(page)

    await database.db.client.$transaction(async (tx) => {
      await tx.$executeRaw`SELECT FROM documents WHERE id = ${page.id}::uuid FOR NO KEY UPDATE`
      await desk.pass(HOUR)
      await expect.poll(async () => (await scheduleOf(page))!.lastError).toMatch(/kept one of its pages locked/)
    })
    await desk.pass(HOUR)
    await expectPublishedOnce(desk, 1)
  })

  test('an edit whose server is paused keeps its locks for 30 seconds at most', async () => {
    const shown = await database.db.transaction((tx) => tx.$queryRaw`SHOW idle_in_transaction_session_timeout`)
    expect(shown).toEqual([{ idle_in_transaction_session_timeout: '30s' }])
  })
})
