import { expect, test } from 'vitest'
import { entryName } from '@/lib/planning/calendar-entry'
import { getCalendar } from '@/lib/planning/get-calendar'
import { getOutlook } from '@/lib/reading/preview/get-outlook'
import { changesOn } from '@/test/changes'
import { HOUR } from '@/test/desk'
import { useDesk } from '@/test/rules'
import { cancelSelection } from './act-on-schedules'
import { cancelSchedule } from './cancel-schedule'
import { getSlot } from './get-slot'
import { listSchedules } from './list-schedules'
import { listSlots } from './list-slots'
import { moveSlot } from './move-slot'
import { previewUnpublish } from './schedule-unpublish'
import { asShown } from './situation'

const desk = useDesk()
const { correct, keep, livePage, pending, takeDown, wantApprover } = changesOn(desk)

const queue = async (q?: string) => (await listSchedules(desk.editor, { q })).items
const titles = async (q?: string) => (await queue(q)).map(({ kind, title }) => `${kind} ${title}`)

test('a kept version and its takedown go by its title, and not by the draft’s', async () => {
  const page = await desk.draft()
  const { publishAt: slot } = await desk.schedule(page)
  await keep(await desk.edit(page))
  const unpublishAt = await desk.fromNow(2 * HOUR)
  expect(await previewUnpublish(desk.editor, { documentId: page.id, unpublishAt })).toMatchObject({ title: 'Page 1' })
  await takeDown(page, unpublishAt)
  expect(await titles()).toEqual(['publish Page 1', 'unpublish Page 1'])

  const { fingerprint: expectedFingerprint, titles: inSlot } = await getSlot(desk.editor, { slot })
  expect(inSlot).toEqual(['Page 1'])
  const move = () => moveSlot(desk.editor, { slot, expectedFingerprint, days: 1 })
  await desk.expectRefusal(move, 'VALIDATION', /“Page 1” keeps the slot/)

  await cancelSelection(desk.editor, { schedules: (await queue()).map(asShown) })
  const rows = (await desk.audit(page)).filter(({ action }) => action.startsWith('schedule.'))
  expect(new Set(rows.map(({ documentTitle }) => documentTitle))).toEqual(new Set(['Page 1']))
})

test('a takedown goes by the live title and a correction by its own, and the queue finds them by those', async () => {
  const page = await livePage({ path: 'offer' })
  await desk.edit(page)
  await takeDown(page)
  await wantApprover()
  await correct(page)
  expect(await titles()).toEqual(['correct Fixed', 'unpublish Page 1'])
  expect([await titles('fixed'), await titles('page 1')]).toEqual([['correct Fixed'], ['unpublish Page 1']])
  expect(await desk.reload(page)).toMatchObject({ title: 'Edited', liveTitle: 'Page 1' })
})

test('a takedown counts as a removal only while its page is set to be live by then', async () => {
  const page = await desk.draft()
  await desk.schedule(page)
  const { publishAt: slot } = await takeDown(page, await desk.fromNow(2 * HOUR))
  async function counts() {
    const days = await getCalendar(desk.editor, { from: slot.slice(0, 10), days: 1, timeZone: 'UTC' })
    const { removals, idle, ready } = await getSlot(desk.editor, { slot })
    const { slot: previewed } = await getOutlook(desk.editor, { at: slot })
    const onDeploy = (await listSlots(desk.editor, { kind: 'unpublish' })).total
    expect([ready.removals, previewed.removed, previewed.changes.length, onDeploy]).toEqual(Array(4).fill(removals))
    expect((await pending(page, 'unpublish')).idle).toBe(idle === 1)
    return [removals, idle, entryName(days[0]!.entries.at(-1)!)]
  }
  expect(await counts()).toEqual([1, 0, 'Takedown: Page 1'])
  const edited = await desk.edit(page)
  expect(await counts()).toEqual([0, 1, 'Takedown (not live): Edited'])
  await cancelSchedule(desk.editor, { documentId: page.id })
  expect(await counts()).toEqual([0, 1, 'Takedown (not live): Edited'])
  await desk.publish(edited)
  expect(await counts()).toEqual([1, 0, 'Takedown: Edited'])
})

test('a page whose publication and takedown are both overdue is counted as neither', async () => {
  const page = await desk.draft()
  await desk.schedule(page)
  await takeDown(page, await desk.fromNow(2 * HOUR))
  await desk.pass(3 * HOUR)
  expect(await getOutlook(desk.editor, {})).toMatchObject({ applied: 0, slot: { added: 0, removed: 0, changes: [] } })
})

test('a slot says what would wait for nobody after a move, and can be joined while all of it waits', async () => {
  const slot = await desk.fromNow(HOUR)
  await wantApprover()
  for (const page of await desk.drafts(2)) await desk.schedule(page, slot)
  expect((await listSlots(desk.editor)).items).toEqual([])
  expect((await listSlots(desk.editor, { joinable: true })).items).toMatchObject([{ pageCount: 2, waiting: 2 }])

  await desk.schedule(await desk.move(await desk.draft({ collection: 'docs' }), 'approved'), slot)
  expect(await getSlot(desk.editor, { slot })).toMatchObject({ pageCount: 3, ready: { publications: 1, removals: 0 } })
})
