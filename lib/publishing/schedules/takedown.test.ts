import { describe, expect, onTestFinished, test } from 'vitest'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import { changesOn, notingHooks } from '@/test/changes'
import { countWrittenAhead, takeClock } from '@/test/clock'
import { hasServer } from '@/test/database'
import { HOUR, MINUTE } from '@/test/desk'
import { readInPairs, useDesk } from '@/test/rules'
import { history, last, sweepDue } from '@/test/sweep'
import { allowed, openWebhook } from '@/test/webhooks'
import { tickHere } from '@/test/workers'
import { rescheduleSelection } from './act-on-schedules'
import { cancelSchedule } from './cancel-schedule'
import { getSlot } from './get-slot'
import { listSchedules } from './list-schedules'
import { listSlots } from './list-slots'
import { moveSlot } from './move-slot'
import { scheduleMany } from './schedule-many'
import { asShown } from './situation'

const desk = useDesk()
const { cancellations, correct, liveId, livePage, outbox, pending, states, takeDown } = changesOn(desk)

/** A draft that is to go up in half an hour, and be unpublished in one. */
async function briefPage() {
  const page = await desk.draft()
  const { publishAt } = await desk.schedule(page, await desk.fromNow(HOUR / 2))
  return { page, publishAt, unpublishAt: (await takeDown(page)).publishAt }
}

test('a page comes down at its instant and not before, as a Removal by System, and is a draft again', async () => {
  const page = await livePage()
  await takeDown(page)
  await desk.pass(HOUR - MINUTE)
  await sweepDue(desk.runtime)
  expect(await desk.served(page)).toMatchObject({ versionId: page.versionId })

  await desk.sweepLater()
  expect(await desk.served(page)).toBeUndefined()
  expect(await last(desk)).toMatchObject({ status: 'live', badge: 'Removal', initiator: { name: 'System' } })
  expect(await desk.reload(page)).toMatchObject({ status: 'draft', takedown: null })
  expect((await desk.audit(page)).at(-1)).toMatchObject({
    action: 'document.unpublished',
    actorName: 'System',
    details: { lastAuthorizedBy: { name: 'Editor' } },
  })
})

test('only someone who may publish can arm or see one, on a page that is live or scheduled', async () => {
  const [page, draft] = [await livePage(), await desk.draft()]
  await desk.expectRefusal(() => takeDown(page, undefined, desk.writer), 'FORBIDDEN')
  await desk.expectRefusal(() => takeDown(draft), 'INVALID_TRANSITION', /neither live nor scheduled/)
  await desk.expectRefusal(() => takeDown(page, '2019-01-01T00:00:00Z'), 'TIME_IN_PAST')

  await takeDown(page)
  await desk.expectRefusal(() => cancelSchedule(desk.writer, { documentId: page.id, kind: 'unpublish' }), 'FORBIDDEN')
  expect(await desk.reload(page, desk.writer)).toMatchObject({ takedown: null, scheduled: false })
  expect([(await listSchedules(desk.writer, {})).total, (await listSlots(desk.writer)).total]).toEqual([0, 0])
})

test('edits, reviews, corrections and publications leave it armed, and it takes whatever is then live', async () => {
  const page = await livePage()
  await takeDown(page)
  const edited = await desk.move(await desk.edit(page), 'in_review', desk.writer)
  await desk.move(edited, 'draft', desk.writer)
  await correct(page)
  await desk.publish(edited)
  await desk.schedule(await desk.edit(edited), await desk.fromNow(MINUTE))
  await cancelSchedule(desk.editor, { documentId: page.id })
  expect(await pending(page, 'unpublish')).toMatchObject({ state: 'armed', versionId: edited.versionId })

  await desk.sweepLater()
  expect([await liveId(page), await states(page)]).toEqual([null, {}])
})

test('unpublishing, archiving and deleting cancel it, on the record', async () => {
  const pages = [await livePage(), await livePage(), await livePage()] as const
  for (const page of pages) await takeDown(page)
  await unpublishDocument(desk.editor, { documentId: pages[0].id })
  await desk.move(pages[1], 'archived')
  await deleteDocument(desk.editor, { documentId: pages[2].id })
  expect(await Promise.all(pages.map(cancellations))).toEqual([
    ['unpublish unpublished'],
    ['unpublish archived'],
    ['unpublish deleted'],
  ])
  expect(await desk.db.client.schedule.count()).toBe(0)
})

test('it must lie after the publication, whichever of them moves and however', async () => {
  const { page, publishAt, unpublishAt } = await briefPage()
  await desk.expectRefusal(() => takeDown(page, publishAt), 'VALIDATION', /later time/)
  await desk.expectRefusal(() => desk.schedule(page, unpublishAt), 'VALIDATION', /earlier time/)
  const moves = [
    ['publish', publishAt, unpublishAt],
    ['unpublish', unpublishAt, publishAt],
  ] as const
  for (const [kind, slot, to] of moves) {
    const { fingerprint: expectedFingerprint } = await getSlot(desk.editor, { slot })
    await desk.expectRefusal(() => moveSlot(desk.editor, { slot, expectedFingerprint, publishAt: to }), 'VALIDATION')
    const schedules = [asShown(await pending(page, kind))]
    expect(await rescheduleSelection(desk.editor, { schedules, publishAt: to })).toMatchObject({ changed: 0 })
  }
  const bulk = { ids: [page.id], expectedVersions: { [page.id]: page.versionId }, publishAt: unpublishAt }
  expect((await scheduleMany(desk.editor, bulk)).items).toMatchObject([
    { reason: expect.stringMatching(/be unpublished/) },
  ])
})

test('a page whose takedown is overdue cannot be published by hand', async () => {
  const { page } = await briefPage()
  await desk.pass(2 * HOUR)
  await desk.expectRefusal(() => desk.publish(page), 'VALIDATION', /cancel the takedown/)
})

test('a page goes up and later comes down, when sweeps run in between', async () => {
  const { page } = await briefPage()
  await desk.pass(HOUR / 2 + MINUTE)
  await sweepDue(desk.runtime)
  expect([await liveId(page), await states(page)]).toEqual([page.versionId, { unpublish: 'armed' }])
  await desk.sweepLater()
  expect((await history(desk)).map(({ badge }) => badge)).toEqual(['Pages', 'Removal'])
})

test('after an outage across both its times a page is never served, and nobody is told that it is live', async () => {
  const { hooks, before, after } = notingHooks()
  const { page } = await briefPage()
  const other = await desk.draft()
  await desk.schedule(other)
  await openWebhook(desk.admin, { events: ['document.published', 'document.unpublished'] })
  await desk.sweepLater(allowed(desk.configured({ hooks })))

  expect([await liveId(page), await states(page)]).toEqual([null, {}])
  expect(await desk.actions(page)).not.toContain('document.published')
  expect(await cancellations(page)).toEqual(['unpublish not_live', 'publish taken_down'])
  expect([before, after]).toEqual(Array(2).fill(['page-2 draft to published by System']))
  expect(await outbox()).toEqual(['document.published Page 2'])
  expect(await history(desk)).toMatchObject([{ status: 'live', titles: ['Page 2'] }])
})

test('after such an outage a live page comes down without its update, even if a hook delays that', async () => {
  const { hooks, stopped, after } = notingHooks()
  const page = await livePage()
  await desk.schedule(await desk.edit(page), await desk.fromNow(HOUR / 2))
  await takeDown(page)
  stopped.add(page.path)
  expect(await desk.sweepLater(desk.configured({ hooks }))).toEqual({ published: 0, failed: 1 })
  expect([await liveId(page), await states(page)]).toEqual([page.versionId, { unpublish: 'armed' }])
  expect(await last(desk)).toMatchObject({ status: 'failed', badge: 'Removal', error: expect.stringMatching(/hook/) })

  stopped.clear()
  await desk.sweepLater(desk.configured({ hooks }))
  expect([await liveId(page), after]).toEqual([null, ['page-1 published to archived by System']])
})

test('a takedown that comes due while the publication’s hook runs still keeps the page from going up', async () => {
  const { page } = await briefPage()
  await desk.pass(HOUR / 2 + MINUTE)
  await sweepDue(desk.configured({ hooks: { beforeStatusChange: () => desk.pass(HOUR) } }))
  expect([await liveId(page), await states(page)]).toEqual([null, {}])
  expect(await desk.actions(page)).not.toContain('document.published')
})

test('one page replaces another in one deployment, and the hooks hear of both', async () => {
  const { hooks, before, after } = notingHooks()
  const [old, next] = [await livePage(), await desk.draft()]
  await takeDown(old, (await desk.schedule(next)).publishAt)
  await desk.sweepLater(desk.configured({ hooks }))
  expect([await liveId(old), await liveId(next)]).toEqual([null, next.versionId])
  expect(await history(desk)).toMatchObject([{}, { badge: 'Pages', pageCount: 2 }])
  const calls = ['page-1 published to draft by System', 'page-2 draft to published by System']
  expect([before, after]).toEqual([calls, calls])
})

test('a document with two schedules is listed once for each, across pages and in filters', async () => {
  const pages = [await briefPage(), await briefPage(), await briefPage()]
  const listed = await readInPairs((paging) => listSchedules(desk.editor, paging))
  expect(listed.map(({ kind, documentId }) => [kind, documentId])).toEqual(
    ['publish', 'unpublish'].flatMap((kind) => pages.map(({ page }) => [kind, page.id])),
  )
  const takedowns = await readInPairs((paging) => listSchedules(desk.editor, { ...paging, kind: 'unpublish' }))
  expect(takedowns).toEqual(listed.slice(3))
  expect((await listSlots(desk.editor, { kind: 'unpublish' })).total).toBe(3)
})

describe.skipIf(!hasServer)('inside the lead', () => {
  /** Gives what lets the instant come. */
  async function enterLead(instant: string) {
    const clock = await takeClock(desk.db)
    await clock.stopAt(instant, -50)
    tickHere(desk.runtime)
    onTestFinished(() => clock.runFrom(instant))
    await expect.poll(() => countWrittenAhead(desk.db)).toBe(1)
    return () => clock.runFrom(instant)
  }

  test('readers have the old page alone, and then the new one alone', async () => {
    const [old, next] = [await livePage(), await desk.draft()]
    const { publishAt } = await takeDown(old, (await desk.schedule(next)).publishAt)
    const paths = async () => (await desk.db.client.livePage.findMany()).map(({ path }) => path).join()
    const release = await enterLead(publishAt)
    const sights = new Set([await paths()])
    await release()
    await expect.poll(async () => [...sights.add(await paths())].at(-1), { interval: 1 }).toBe(next.path)
    expect([...sights]).toEqual([old.path, next.path])
  })

  test('a takedown that finds no page does not end before its instant', async () => {
    const { page, unpublishAt } = await briefPage()
    await cancelSchedule(desk.editor, { documentId: page.id })
    const release = await enterLead(unpublishAt)
    expect(await states(page)).toEqual({ unpublish: 'armed' })
    await release()
    await expect.poll(() => cancellations(page)).toEqual(['publish requested', 'unpublish not_live'])
  })
})
