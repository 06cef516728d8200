import { beforeEach, expect, test } from 'vitest'
import { useDatabase } from '@/test/database'
import { HOUR, openDesk, runtimeOn, type Desk } from '@/test/desk'
import { cancelSelection, confirmSelection, rescheduleSelection, shownSchedulesSchema } from './act-on-schedules'
import { cancelSchedule } from './cancel-schedule'
import { listSchedules } from './list-schedules'
import { summarizeQueue } from './summarize-queue'

const database = useDatabase()
let desk: Desk

beforeEach(async () => {
  desk = await openDesk(database.db)
})

const queue = async () => (await listSchedules(desk.admin, {})).items
const selectAll = async () =>
  (await queue()).map(({ documentId, currentVersionId, publishAt }) => ({
    documentId,
    expectedVersionId: currentVersionId,
    expectedPublishAt: publishAt,
  }))

/** Pages that are suspended, an hour apart. */
async function suspended(count: number) {
  const edited = []
  for (const page of await desk.drafts(count)) {
    await desk.schedule(page, await desk.fromNow((edited.length + 1) * HOUR))
    edited.push(await desk.edit(page))
  }
  return edited
}

const ACTIONS = {
  confirming: confirmSelection,
  cancelling: cancelSelection,
  rescheduling: ((ctx, input) =>
    rescheduleSelection(ctx, { ...input, publishAt: '2055-01-01T00:00:00Z' })) as typeof confirmSelection,
}

test('confirming a selection arms the versions shown, each at its own instant, even one that has passed', async () => {
  const pages = await suspended(3)
  await desk.pass(1.5 * HOUR)
  const before = await queue()
  expect(await confirmSelection(desk.admin, { schedules: await selectAll() })).toEqual({ changed: 3, skipped: [] })

  expect(await queue()).toMatchObject(
    before.map(({ publishAt }, index) => ({
      publishAt,
      state: 'armed',
      overdue: index === 0,
      versionId: pages[index]!.versionId,
      lastAuthorizedBy: { name: 'Admin' },
    })),
  )
  expect((await desk.audit(pages[1]!)).at(-1)).toMatchObject({
    action: 'schedule.confirmed',
    details: { publishAt: before[1]!.publishAt, versionId: pages[1]!.versionId },
  })
})

test('rescheduling a selection gathers it into one slot, and cancelling it empties the queue', async () => {
  const [page] = await suspended(1)
  await desk.schedule(await desk.draft())
  const publishAt = await desk.fromNow(9 * HOUR)
  await rescheduleSelection(desk.editor, { schedules: await selectAll(), publishAt })
  expect(await queue()).toMatchObject([{ publishAt, state: 'armed', versionId: page!.versionId }, { publishAt }])

  expect(await cancelSelection(desk.editor, { schedules: await selectAll() })).toEqual({ changed: 2, skipped: [] })
  expect(await queue()).toEqual([])
  const actions = (await desk.audit(page!)).map(({ action }) => action)
  expect(actions.slice(-2)).toEqual(['schedule.rescheduled', 'schedule.cancelled'])
})

test.each(Object.entries(ACTIONS))(
  '%s skips each row that changed since it was shown, and says why',
  async (_, act) => {
    const [, edited, moved, cancelled] = await suspended(4)
    const schedules = [...(await selectAll()), { documentId: 'nothing', expectedVersionId: 'nothing' }]
    await desk.edit(edited!)
    await desk.schedule(moved!, await desk.fromNow(20 * HOUR))
    await cancelSchedule(desk.admin, { documentId: cancelled!.id })
    const others = async () => (await queue()).filter(({ documentId }) => documentId !== schedules[0]!.documentId)
    const before = await others()

    expect(await act(desk.editor, { schedules })).toEqual({
      changed: 1,
      skipped: [
        { documentId: edited!.id, reason: expect.stringContaining('saved since') },
        { documentId: moved!.id, reason: expect.stringContaining('moved since') },
        { documentId: cancelled!.id, reason: expect.stringContaining('no schedule') },
        { documentId: 'nothing', reason: expect.stringContaining('no such document') },
      ],
    })
    expect(await others()).toEqual(before)
  },
)

test.each(Object.entries(ACTIONS))(
  '%s does nothing for someone who may not publish, and reveals no schedule',
  async (_, act) => {
    await suspended(1)
    const plain = await desk.draft()
    const before = await queue()
    const schedules = [...(await selectAll()), { documentId: plain.id, expectedVersionId: plain.versionId }]
    for (const actor of [desk.writer, desk.viewer, (await openDesk(database.db)).admin]) {
      const { changed, skipped } = await act(actor, { schedules })
      expect(changed).toBe(0)
      expect(skipped[0]!.reason).toBe(skipped[1]!.reason)
    }
    expect(await queue()).toEqual(before)
  },
)

test("a version below its collection's rule is not armed by a selection, and an armed one is not confirmed", async () => {
  const page = await desk.draft({ collection: 'docs' })
  await database.db.client.version.update({ where: { id: page.versionId }, data: { status: 'approved' } })
  await desk.schedule(page)
  const armed = await confirmSelection(desk.editor, { schedules: await selectAll() })
  expect(armed.skipped[0]?.reason).toMatch(/needs no confirming/)

  await desk.edit(page)
  for (const act of [ACTIONS.confirming, ACTIONS.rescheduling]) {
    expect((await act(desk.editor, { schedules: await selectAll() })).skipped[0]?.reason).toMatch(/must be approved/)
  }
  expect(await queue()).toMatchObject([{ state: 'needs_reconfirm' }])
})

test('with scheduling off, a selection can only be cancelled', async () => {
  await suspended(1)
  const off = { ...desk.editor, ...runtimeOn(database.db, { config: { scheduledPublication: { enabled: false } } }) }
  const schedules = await selectAll()
  await expect(ACTIONS.confirming(off, { schedules })).rejects.toThrow(/turned off/)
  await expect(ACTIONS.rescheduling(off, { schedules })).rejects.toThrow(/turned off/)
  expect((await cancelSelection(off, { schedules })).changed).toBe(1)
})

test('a selection names each document once', () => {
  const row = { documentId: 'a', expectedVersionId: 'b' }
  expect(shownSchedulesSchema.safeParse({ schedules: [row, row] }).error?.message).toContain('once')
})

test("the queue's counts and authorizers cover only what the viewer may publish", async () => {
  await suspended(2)
  await desk.schedule(await desk.draft(), undefined, desk.admin)
  expect(await summarizeQueue(desk.editor)).toMatchObject({
    total: 3,
    waiting: 2,
    authorizers: [{ id: desk.admin.actor.id, name: 'Admin' }, { name: 'Editor' }],
  })
  expect(await summarizeQueue(desk.writer)).toEqual({ total: 0, waiting: 0, authorizers: [] })
})
