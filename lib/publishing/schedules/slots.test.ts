import { beforeEach, expect, test, vi } from 'vitest'
import type { Context } from '@/lib/identity/access/context'
import { useDatabase } from '@/test/database'
import { HOUR, openDesk, type Desk } from '@/test/desk'
import { sweepDue } from '@/test/sweep'
import { cancelSchedule } from './cancel-schedule'
import { cancelSlot } from './cancel-slot'
import { getSchedule } from './get-schedule'
import { getSlot } from './get-slot'
import { listSchedules } from './list-schedules'
import { moveSlot } from './move-slot'
import { schedulePublish } from './schedule-publish'

const database = useDatabase()
let desk: Desk

beforeEach(async () => {
  desk = await openDesk(database.db)
})

const shown = async (slot: string, by: Context = desk.editor) => ({
  slot,
  expectedFingerprint: (await getSlot(by, { slot })).fingerprint,
})
const scheduleOf = ({ id }: { id: string }) => getSchedule(desk.admin, { documentId: id })
const times = async () => (await listSchedules(desk.admin, {})).items.map(({ publishAt }) => publishAt)

async function entered(wallTime: string, timeZone: string) {
  const { id, versionId } = await desk.draft()
  return schedulePublish(desk.editor, { documentId: id, expectedVersionId: versionId, wallTime, timeZone })
}

/** An armed page and a suspended one in one slot, and a third page a millisecond later. */
async function mixedSlot() {
  const [armed, suspended, neighbour] = await desk.drafts(3)
  const slot = await desk.fromNow(HOUR)
  await desk.schedule(armed!, slot)
  await desk.schedule(suspended!, slot)
  await desk.edit(suspended!)
  const next = (await desk.schedule(neighbour!, new Date(Date.parse(slot) + 1).toISOString())).publishAt
  return { armed: armed!, suspended: suspended!, slot, next }
}

test('all of a slot moves, each schedule with the state and the version that it had', async () => {
  const { armed, suspended, slot, next } = await mixedSlot()
  const publishAt = await desk.fromNow(5 * HOUR)
  const wakeSweep = vi.fn()
  expect(await getSlot(desk.editor, { slot })).toMatchObject({ pageCount: 2, unarmed: 1 })

  const input = { ...(await shown(slot)), publishAt, timeZone: 'Asia/Tokyo' }
  expect(await moveSlot({ ...desk.admin, wakeSweep }, input)).toEqual({ moved: 2, publishAt })

  expect(await times()).toEqual([next, publishAt, publishAt])
  expect(wakeSweep).toHaveBeenCalledWith({ armedFor: new Date(publishAt) })
  expect(await scheduleOf(armed)).toMatchObject({
    state: 'armed',
    timeZone: 'Asia/Tokyo',
    scheduledBy: { name: 'Editor' },
    lastAuthorizedBy: { name: 'Admin' },
  })
  expect(await scheduleOf(suspended)).toMatchObject({
    state: 'needs_reconfirm',
    versionId: suspended.versionId,
    lastAuthorizedBy: { name: 'Editor' },
  })
  for (const page of [armed, suspended]) {
    expect((await desk.audit(page)).at(-1)).toMatchObject({
      action: 'schedule.rescheduled',
      actorName: 'Admin',
      details: { publishAt, previousPublishAt: slot, versionId: page.versionId },
    })
  }
})

test('cancelling a slot cancels every schedule in it, and no other', async () => {
  const { armed, suspended, slot, next } = await mixedSlot()
  expect(await cancelSlot(desk.editor, await shown(slot))).toEqual({ cancelled: 2 })
  expect(await times()).toEqual([next])
  for (const page of [armed, suspended]) expect((await desk.audit(page)).at(-1)?.action).toBe('schedule.cancelled')
})

test('a move by days keeps the wall time in the zone it was entered in, across a clock change and back', async () => {
  const { publishAt: slot, documentId } = await entered('2055-03-13T09:00', 'America/New_York')
  expect(slot).toBe('2055-03-13T14:00:00.000Z')
  const { publishAt } = await moveSlot(desk.editor, { ...(await shown(slot)), days: 2 })
  expect(await scheduleOf({ id: documentId })).toMatchObject({
    publishAt: '2055-03-15T13:00:00.000Z',
    timeZone: 'America/New_York',
  })
  await expect(getSlot(desk.editor, { slot })).rejects.toMatchObject({ code: 'NOT_FOUND' })
  expect((await moveSlot(desk.editor, { ...(await shown(publishAt)), days: -2 })).publishAt).toBe(slot)
})

test.each([
  ['is skipped', '2055-03-13T02:30', { days: 1 }, 'TIME_NONEXISTENT'],
  ['happens twice', '2055-11-06T01:30', { days: 1 }, 'TIME_AMBIGUOUS'],
  ['has passed', '2055-03-13T09:00', { days: -20_000 }, 'TIME_IN_PAST'],
  ['it has already', '2055-03-13T09:00', { days: 0 }, 'VALIDATION'],
  ['is given twice over', '2055-03-13T09:00', { days: 1, publishAt: '2056-01-01T00:00:00Z' }, 'VALIDATION'],
  ['is not given', '2055-03-13T09:00', {}, 'VALIDATION'],
])('a move to a time that %s is refused', async (_, wallTime, target, code) => {
  const { publishAt: slot } = await entered(wallTime, 'America/New_York')
  await expect(moveSlot(desk.editor, { ...(await shown(slot)), ...target })).rejects.toMatchObject({ code })
  expect(await times()).toEqual([slot])
})

test('a slot entered in two zones moves by days only where they agree, and each keeps its zone', async () => {
  const { publishAt: slot } = await entered('2055-03-10T09:00', 'America/New_York')
  await entered('2055-03-10T14:00', 'Europe/London')
  await expect(moveSlot(desk.editor, { ...(await shown(slot)), days: 7 })).rejects.toThrow(/would split it/)
  await moveSlot(desk.editor, { ...(await shown(slot)), days: 1 })
  const { timeZones } = await getSlot(desk.editor, { slot: '2055-03-11T14:00:00Z' })
  expect(timeZones).toEqual(['America/New_York', 'Europe/London'])
})

type Mixed = Awaited<ReturnType<typeof mixedSlot>>

test.each<[string, (slot: Mixed) => Promise<unknown>]>([
  ['joined', async ({ slot }) => desk.schedule(await desk.draft(), slot)],
  ['left', ({ armed }) => cancelSchedule(desk.admin, { documentId: armed.id })],
  ['was edited', ({ armed }) => desk.edit(armed)],
  ['was confirmed', async ({ suspended, slot }) => desk.schedule(await desk.reload(suspended), slot)],
])('a slot is neither moved nor cancelled if a page %s since it was shown', async (_, change) => {
  const mixed = await mixedSlot()
  const input = await shown(mixed.slot)
  await change(mixed)
  const before = await times()
  await expect(moveSlot(desk.editor, { ...input, days: 1 })).rejects.toMatchObject({ code: 'CONFLICT' })
  await expect(cancelSlot(desk.editor, input)).rejects.toMatchObject({ code: 'CONFLICT' })
  expect(await times()).toEqual(before)
})

test("a slot with a page that is not the actor's to publish stays whole, and the page stays unknown", async () => {
  const { slot } = await mixedSlot()
  const abilities = ['read', 'changeStatus', 'publish'].map((verb) => `collections.news.${verb}`)
  const newsEditor = await desk.member('News editor', abilities)
  const alone = await getSlot(newsEditor, { slot })
  const secret = await desk.draft({ collection: 'docs' })
  await database.db.client.version.update({ where: { id: secret.versionId }, data: { status: 'approved' } })
  await desk.schedule(secret, slot)
  const before = await times()

  expect(await getSlot(newsEditor, { slot })).toEqual(alone)
  const input = await shown(slot, newsEditor)
  const refusal = { code: 'FORBIDDEN', message: expect.not.stringMatching(/Docs|Page|\d/) }
  await expect(moveSlot(newsEditor, { ...input, days: 1 })).rejects.toMatchObject(refusal)
  await expect(cancelSlot(newsEditor, input)).rejects.toMatchObject(refusal)
  expect(await times()).toEqual(before)
})

test('someone who may not publish, or is in another workspace, cannot tell a full slot from an empty one', async () => {
  const { slot } = await mixedSlot()
  const input = await shown(slot)
  const { message } = await getSlot(desk.editor, { slot: '2055-01-01T00:00:00Z' }).catch((error) => error)
  for (const actor of [desk.writer, desk.viewer, (await openDesk(database.db)).admin]) {
    await expect(getSlot(actor, { slot })).rejects.toThrow(message)
    await expect(moveSlot(actor, { ...input, days: 1 })).rejects.toThrow(message)
    await expect(cancelSlot(actor, input)).rejects.toThrow(message)
  }
})

test('moving an overdue slot forgets its failed attempts', async () => {
  const { armed } = await mixedSlot()
  await desk.pass(2 * HOUR)
  await database.db.client.schedule.updateMany({
    where: { documentId: armed.id },
    data: { attempts: 3, lastError: 'No' },
  })
  await moveSlot(desk.editor, { ...(await shown((await scheduleOf(armed)).publishAt)), days: 1 })
  expect(await scheduleOf(armed)).toMatchObject({ overdue: false, attempts: 0, lastError: null, retryAt: null })
})

test('nothing happens at the old time, and at the new one only the armed page goes out', async () => {
  const { armed, suspended, slot } = await mixedSlot()
  await moveSlot(desk.editor, { ...(await shown(slot)), days: 1 })
  async function liveAfter(hours: number) {
    await desk.pass(hours * HOUR)
    await sweepDue(desk.runtime)
    return [(await desk.reload(armed)).liveVersionId, (await desk.reload(suspended)).liveVersionId]
  }
  expect(await liveAfter(2)).toEqual([null, null])
  expect(await liveAfter(24)).toEqual([armed.versionId, null])
})

test('of two people who move one slot at once, one moves all of it and the other is refused', async () => {
  const { slot } = await mixedSlot()
  const input = await shown(slot)
  const outcomes = await Promise.allSettled([1, 2].map((days) => moveSlot(desk.editor, { ...input, days })))
  expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected'])
  const [, first, second] = await times()
  expect(first).toBe(second)
})
