import { describe, expect, test } from 'vitest'
import { changeStatus } from '@/lib/editing/documents/change-status'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import { changesOn } from '@/test/changes'
import { HOUR } from '@/test/desk'
import { seen, useDesk } from '@/test/rules'
import { cancelSelection, rescheduleSelection } from './act-on-schedules'
import { cancelSchedule } from './cancel-schedule'
import { confirmSchedule } from './confirm-schedule'
import { requestPublish } from './request-publish'
import { scheduleMany } from './schedule-many'
import { schedulePublish } from './schedule-publish'
import { previewUnpublish, scheduleUnpublish } from './schedule-unpublish'
import type { ScheduleView } from './schedule-view'
import { asSeen, asShown, replacing } from './situation'

const desk = useDesk()
const changes = changesOn(desk)

const [JUNE, JULY, AUGUST] = ['06', '07', '08'].map((month) => `2055-${month}-01T09:00:00.000Z`)

type Page = { id: string; versionId: string }

const because = (reason: string | RegExp) => ({ code: 'CONFLICT', message: expect.stringMatching(reason) })

async function expectRefused(work: () => Promise<unknown>, reason: string | RegExp) {
  await desk.expectNoChange(() => expect(work()).rejects.toMatchObject(because(reason)))
}

const cancelledBy = (page: Page, kind?: ScheduleView['kind']) =>
  cancelSchedule(desk.admin, { documentId: page.id, kind })

const status = (to: 'published' | 'archived' | 'draft') => (page: Page, shown: ScheduleView) =>
  changeStatus(desk.editor, { ...seen(page), status: to, expectedSchedules: { publish: shown.fingerprint } })

const COMMANDS = {
  cancelling: (page: Page, shown: ScheduleView) =>
    cancelSchedule(desk.editor, { documentId: page.id, ...asSeen(shown) }),
  rescheduling: (page: Page, shown: ScheduleView) =>
    schedulePublish(desk.editor, { ...seen(page), ...asSeen(shown), publishAt: AUGUST }),
  'publishing now': status('published'),
  archiving: status('archived'),
  deleting: (page: Page, shown: ScheduleView) =>
    deleteDocument(desk.admin, { documentId: page.id, expectedSchedules: { publish: shown.fingerprint } }),
}

describe.each(Object.entries(COMMANDS))('%s', (_name, command) => {
  test('is refused, with the reason, once the schedule has moved or been cancelled, and works on what is there now', async () => {
    const page = await desk.draft()
    const shown = await desk.schedule(page, JUNE)
    const moved = await desk.schedule(page, JULY, desk.admin)
    await expectRefused(() => command(page, shown), /since you looked at it\. Admin has authorized .* Jul 1, 2055/)

    await cancelledBy(page)
    await expectRefused(() => command(page, moved), 'Admin has cancelled this schedule')

    const again = await desk.schedule(page, JULY, desk.admin)
    await expectRefused(() => command(page, moved), 'has changed')
    await command(page, again)
    expect((await desk.db.client.schedule.findFirst())?.dueAt.toISOString()).not.toBe(JULY)
  })
})

test('cancelling says so if the schedule was suspended, ended by something else, or carried out', async () => {
  const [edited, archived, published] = await desk.drafts(3)
  const shown = [await desk.schedule(edited!, JUNE), await desk.schedule(archived!), await desk.schedule(published!)]
  await desk.edit(edited!)
  await desk.move(archived!, 'archived')
  await desk.sweepLater()

  const { fingerprint } = shown[0]!
  await expectRefused(
    () => cancelSchedule(desk.editor, { documentId: edited!.id, expectedFingerprint: fingerprint }),
    /re-confirmation. The document was edited/,
  )
  await expectRefused(() => COMMANDS.cancelling(archived!, shown[1]!), /was cancelled .* The document was archived/)
  await expectRefused(() => COMMANDS.cancelling(published!, shown[2]!), 'Too late: the page has gone live')
})

test("a command that saw no schedule does not replace or cancel a colleague's", async () => {
  const page = await desk.move(await desk.edit(await changes.livePage()), 'approved')
  await desk.schedule(page, JUNE, desk.admin)
  await changes.takeDown(page, AUGUST, desk.admin)
  const none = { ...seen(page), ...replacing(null) }
  const expectedSchedules = { publish: null }

  await expectRefused(() => schedulePublish(desk.editor, { ...none, publishAt: JULY }), /given a schedule .* Jun 1/)
  await expectRefused(() => scheduleUnpublish(desk.editor, { ...none, unpublishAt: JULY }), /given a takedown .* Aug 1/)
  await expectRefused(() => unpublishDocument(desk.editor, { documentId: page.id, expectedSchedules }), 'given a')
  await expectRefused(() => changeStatus(desk.editor, { ...seen(page), status: 'draft', expectedSchedules }), 'given a')
  await changes.wantApprover()
  await expectRefused(() => requestPublish(desk.editor, none), 'needs approval')
})

test('a change that cancels nothing is not held to the schedules, and tells a writer nothing of them', async () => {
  const page = await desk.draft()
  await desk.schedule(page, JUNE)
  const unaware = { ...seen(page), expectedSchedules: { publish: null } }
  await expect(changeStatus(desk.writer, { ...unaware, status: 'archived' })).rejects.toMatchObject({
    code: 'FORBIDDEN',
  })
  expect(await changeStatus(desk.editor, { ...unaware, status: 'approved' })).toMatchObject({ scheduled: true })
})

test('a takedown that a colleague has cancelled is not armed again by moving it as it was previewed', async () => {
  const page = await changes.livePage()
  await changes.takeDown(page, JUNE)
  const move = { documentId: page.id, unpublishAt: JULY }
  const { fingerprint, movesFrom } = await previewUnpublish(desk.editor, move)
  expect(movesFrom).toBe(JUNE)
  await cancelledBy(page, 'unpublish')
  await expectRefused(
    () => scheduleUnpublish(desk.editor, { ...move, expectedFingerprint: fingerprint }),
    'Admin has cancelled this takedown',
  )
})

test("confirming an edit does not overrule a colleague's keeping of the scheduled version", async () => {
  const page = await desk.draft()
  await desk.schedule(page)
  const edited = await desk.edit(page)
  const shown = asShown(await desk.scheduleOf(page))
  await changes.keep(edited, desk.admin)
  await expectRefused(() => confirmSchedule(desk.editor, shown), 'Admin has authorized version 1')
})

test('a selection skips a schedule that was cancelled and made again for the same instant', async () => {
  const page = await desk.draft()
  const schedules = [asShown(await desk.schedule(page, JUNE))]
  await cancelledBy(page)
  await desk.schedule(page, JUNE, desk.admin)
  const skipped = { changed: 0, skipped: [{ reason: expect.stringContaining('has changed') }] }
  expect(await cancelSelection(desk.editor, { schedules })).toMatchObject(skipped)
  expect(await rescheduleSelection(desk.editor, { schedules, publishAt: JULY })).toMatchObject(skipped)
})

test('a bulk move that was previewed does not arm what has been cancelled since', async () => {
  const page = await desk.draft()
  await desk.schedule(page, await desk.fromNow(HOUR))
  const request = { ids: [page.id], expectedVersions: { [page.id]: page.versionId }, publishAt: JULY }
  const { fingerprint: expectedFingerprint } = await scheduleMany(desk.editor, request)
  await cancelledBy(page)
  await expect(scheduleMany(desk.editor, { ...request, expectedFingerprint, dryRun: false })).rejects.toMatchObject({
    code: 'STALE_VERSION',
  })
})
