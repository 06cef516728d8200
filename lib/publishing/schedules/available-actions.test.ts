import { expect, test } from 'vitest'
import { updateCollection } from '@/lib/editing/collections/update-collection'
import { changesOn } from '@/test/changes'
import { HOUR } from '@/test/desk'
import { useDesk } from '@/test/rules'
import { rescheduleSelection } from './act-on-schedules'
import { getSchedule } from './get-schedule'
import { asShown } from './situation'

const desk = useDesk()
const { approve, correct, keep, livePage, pending, wantApprover } = changesOn(desk)
const always = { reschedule: {}, cancel: {} }

test('a schedule offers only what makes sense in its state', async () => {
  const first = await desk.draft()
  expect((await desk.schedule(first)).actions).toEqual(always)
  const edited = await desk.edit(first)
  expect((await pending(first, 'publish')).actions).toEqual({ confirm: {}, keep: {}, ...always })
  expect((await keep(edited)).actions).toEqual({ replace: {}, ...always })
})

test('an action that is unavailable gives the very sentence with which it is refused', async () => {
  await updateCollection(desk.admin, { collection: 'news', publishFrom: 'approved' })
  const first = await desk.move(await desk.draft(), 'approved')
  await desk.schedule(first)
  const edited = await desk.edit(first)
  const unavailable = 'Pages in News must be approved before they go out.'
  const { actions } = await pending(first, 'publish')
  expect(actions).toEqual({ confirm: { unavailable }, keep: {}, reschedule: { unavailable }, cancel: {} })
  await expect(desk.confirm(edited)).rejects.toThrow(unavailable)
})

test('a request is offered for approval to all but whoever asked, and a correction has no time to move', async () => {
  const page = await livePage()
  await wantApprover()
  await correct(page)
  const { actions } = await pending(page, 'correct')
  expect(actions).toMatchObject({
    approve: { unavailable: expect.stringMatching(/You asked/) },
    reschedule: { unavailable: expect.stringMatching(/no time/) },
  })
  await expect(approve(page, desk.editor, 'correct')).rejects.toThrow(actions.approve!.unavailable)
  expect((await getSchedule(desk.admin, { documentId: page.id, kind: 'correct' })).actions.approve).toEqual({})
})

test('a schedule that would erase a correction says why a selection skips it', async () => {
  const page = await livePage()
  await desk.schedule(await desk.edit(page))
  await correct(page)
  const schedule = await pending(page, 'publish')
  const publishAt = await desk.fromNow(2 * HOUR)
  const { skipped } = await rescheduleSelection(desk.editor, { schedules: [asShown(schedule)], publishAt })
  expect(skipped[0]?.reason).toMatch(/has a correction/)
  expect(schedule.actions.reschedule).toEqual({ notInSelection: skipped[0]?.reason })
})
