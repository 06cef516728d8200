import { expect, test } from 'vitest'
import { updateCollection } from '@/lib/editing/collections/update-collection'
import { saveAndReconfirm } from '@/lib/editing/documents/save-and-reconfirm'
import { saveDocument } from '@/lib/editing/documents/save-document'
import { changesOn } from '@/test/changes'
import { HOUR } from '@/test/desk'
import { seen, useDesk } from '@/test/rules'
import { rescheduleSelection } from './act-on-schedules'
import { scheduleMany } from './schedule-many'
import { asShown } from './situation'

const desk = useDesk()
const { cancellations, keep, liveId, states } = changesOn(desk)

async function suspendedPage() {
  const first = await desk.draft()
  await desk.schedule(first)
  return { first, edited: await desk.edit(first) }
}

async function keptPage() {
  const page = await suspendedPage()
  await keep(page.edited)
  return page
}

test('the kept version goes out whatever is saved or reviewed meanwhile, and the draft stays current', async () => {
  const { first, edited } = await keptPage()
  const newest = await desk.move(await desk.edit(edited), 'in_review', desk.writer)
  await desk.move(newest, 'draft', desk.writer)
  expect(await desk.scheduleOf(first)).toMatchObject({ state: 'armed', kept: true, versionId: first.versionId })
  expect(await desk.reload(first, desk.writer)).toMatchObject({ keptVersionNumber: 1, schedule: null })
  expect(await desk.reload(first, desk.viewer)).toMatchObject({ keptVersionNumber: null })

  await desk.sweepLater()
  expect(await desk.served(first)).toMatchObject({ versionId: first.versionId })
  expect(await desk.reload(first)).toMatchObject({ versionId: newest.versionId, status: 'draft', scheduled: false })
})

test('keeping needs the right to publish, the newest version in view, and a suspended schedule', async () => {
  const { first, edited } = await suspendedPage()
  await desk.expectRefusal(() => keep(edited, desk.writer), 'FORBIDDEN')
  await desk.expectRefusal(() => keep(first), 'STALE_VERSION')
  await keep(edited)
  await desk.expectRefusal(() => keep(edited), 'INVALID_TRANSITION', /already authorized/)
})

test('the review that counts is the kept version’s, not the draft’s', async () => {
  const approved = await desk.move(await desk.draft({ collection: 'docs' }), 'approved')
  await desk.schedule(approved)
  expect(await keep(await desk.edit(approved))).toMatchObject({ state: 'armed', versionId: approved.versionId })

  const { first, edited } = await keptPage()
  await desk.move(edited, 'approved')
  await updateCollection(desk.admin, { collection: 'news', publishFrom: 'approved' })
  expect(await desk.scheduleOf(first)).toMatchObject({ state: 'needs_reconfirm', kept: true })
  await desk.expectRefusal(() => keep(edited), 'INVALID_TRANSITION', /must be approved/)
})

test('a new time leaves it in place', async () => {
  const { first, edited } = await keptPage()
  const moved = await desk.schedule(edited, await desk.fromNow(2 * HOUR))
  await rescheduleSelection(desk.editor, { schedules: [asShown(moved)], publishAt: await desk.fromNow(HOUR) })
  await desk.sweepLater()
  expect(await liveId(first)).toBe(first.versionId)
})

test('it gives way only to someone who names the newer version, and edits then suspend again', async () => {
  const [one, other] = [await keptPage(), await keptPage()]
  const bulk = { ids: [one.first.id], publishAt: await desk.fromNow(HOUR), dryRun: false }
  expect(await scheduleMany(desk.editor, bulk)).toMatchObject({ scheduled: 0 })
  await desk.expectRefusal(
    () => saveAndReconfirm(desk.editor, { ...seen(one.edited), path: 'b' }),
    'INVALID_TRANSITION',
  )

  await scheduleMany(desk.editor, { ...bulk, expectedVersions: { [one.first.id]: one.edited.versionId } })
  await desk.confirm(other.edited)
  for (const { edited } of [one, other]) {
    expect(await desk.scheduleOf(edited)).toMatchObject({ kept: false, versionId: edited.versionId })
    await desk.edit(edited)
    expect(await states(edited)).toEqual({ publish: 'needs_reconfirm' })
  }
})

test('publishing the draft cancels it, so an older version never overtakes a newer one', async () => {
  const { edited } = await keptPage()
  await desk.publish(edited)
  await desk.sweepLater()
  expect([await liveId(edited), await cancellations(edited)]).toEqual([edited.versionId, ['publish published']])
})

test('it holds its path, though the draft has moved', async () => {
  const { first, edited } = await keptPage()
  await saveDocument(desk.writer, { ...seen(edited), path: 'elsewhere' })
  await desk.expectRefusal(() => desk.draft({ path: first.path }), 'CONFLICT')
  await desk.sweepLater()
  expect(await desk.served(first)).toMatchObject({ versionId: first.versionId })
})
