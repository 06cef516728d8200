import { beforeEach, describe, expect, test } from 'vitest'
import { previewCollectionUpdate } from '@/lib/editing/collections/update-collection'
import { saveAndReconfirm } from '@/lib/editing/documents/save-and-reconfirm'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import type { Context } from '@/lib/identity/access/context'
import { retryDeployment, retrySchedule } from '@/lib/publishing/deployments/retry'
import { changesOn, notingHooks } from '@/test/changes'
import { hasServer } from '@/test/database'
import { HOUR, MINUTE } from '@/test/desk'
import { seen, useDesk } from '@/test/rules'
import { last, LONG_AGO, sweepDue } from '@/test/sweep'
import { confirmSelection, rescheduleSelection } from './act-on-schedules'
import { confirmSchedule } from './confirm-schedule'
import { getSchedule } from './get-schedule'
import { requestPublish } from './request-publish'
import { reviewSelection } from './review-selection'
import { scheduleMany } from './schedule-many'
import { schedulePublish } from './schedule-publish'
import { asShown } from './situation'

const desk = useDesk()
const { approve, byToken, correct, keep, liveId, livePage, moveSlotOf, pending, states, takeDown, undo, wantApprover } =
  changesOn(desk)

type Page = Awaited<ReturnType<typeof livePage>>

async function requested() {
  const page = await desk.draft()
  await desk.schedule(page)
  return page
}

async function approved(page: Page) {
  await desk.schedule(page)
  return approve(page, desk.admin)
}

describe('where a second person is wanted', () => {
  beforeEach(() => wantApprover())

  test('a schedule waits past its instant, and goes out once someone else approves', async () => {
    const page = await requested()
    await desk.sweepLater()
    expect(await desk.scheduleOf(page)).toMatchObject({ state: 'needs_approval', overdue: false, ownRequest: true })
    expect(await getSchedule(desk.admin, { documentId: page.id })).toMatchObject({ ownRequest: false })

    const authors = { scheduledBy: { name: 'Editor' }, lastAuthorizedBy: { name: 'Admin' } }
    expect(await desk.confirm(page, desk.admin)).toMatchObject({ state: 'armed', ...authors })
    await sweepDue(desk.runtime)
    expect(await liveId(page)).toBe(page.versionId)
  })

  test('neither whoever asked, by any route or token, nor someone with one of the two rights can approve', async () => {
    const [page, byProgram] = [await requested(), await desk.draft()]
    const token = await byToken(desk.editor)
    await desk.schedule(byProgram, undefined, token)
    const half = await desk.member('Half', ['collections.*.read', 'collections.*.publish'])
    for (const by of [desk.editor, token, desk.writer, half]) {
      await desk.expectRefusal(() => approve(page, by), 'FORBIDDEN')
      await desk.expectRefusal(() => keep(byProgram, by), 'FORBIDDEN')
    }
    const schedules = [asShown(await desk.scheduleOf(page))]
    await desk.expectNoChange(async () => {
      expect(await confirmSelection(desk.editor, { schedules })).toMatchObject({ changed: 0 })
      expect(await reviewSelection(token, { action: 'confirm', schedules, dryRun: false })).toMatchObject({
        changed: 0,
      })
    })
    expect(await confirmSelection(await byToken(desk.admin), { schedules })).toMatchObject({ changed: 1 })
  })

  test('an approval is of the version and the time that were seen', async () => {
    const page = await requested()
    const shown = asShown(await desk.scheduleOf(page))
    await desk.schedule(page, await desk.fromNow(MINUTE))
    await desk.expectRefusal(() => confirmSchedule(desk.admin, shown), 'CONFLICT', /moved/)
    await desk.confirm(await desk.edit(page))
    await desk.expectRefusal(() => desk.confirm(page, desk.admin), 'STALE_VERSION')
  })

  test('Publish now is refused, and a request in its place goes out, and is dated, when it is approved', async () => {
    const page = await desk.draft()
    await desk.expectRefusal(() => desk.publish(page), 'INVALID_TRANSITION', /second approver/)
    await desk.expectRefusal(() => requestPublish(desk.writer, seen(page)), 'FORBIDDEN')
    expect(await requestPublish(desk.editor, seen(page))).toMatchObject({ state: 'needs_approval', atOnce: true })
    await desk.sweepLater()

    const before = await desk.fromNow(0)
    const { publishAt } = await approve(page, desk.admin)
    await sweepDue(desk.runtime)
    expect([publishAt >= before, (await desk.reload(page)).publishedAt]).toEqual([true, publishAt])
  })

  const bulk = (by: Context, { id }: Page) =>
    scheduleMany(by, { ids: [id], publishAt: LONG_AGO, backdate: true, dryRun: false })
  const soon = () => desk.fromNow(MINUTE)

  const ROUTES: Record<string, (page: Page) => Promise<unknown>> = {
    'a back-date': (page) => schedulePublish(desk.editor, { ...seen(page), publishAt: LONG_AGO, backdate: true }),
    'bulk scheduling': async (page) => expect(await bulk(desk.editor, page)).toMatchObject({ needsApproval: 1 }),
    'a new time': (page) => approved(page).then(async () => desk.schedule(page, await soon())),
    async 'a new time for a selection'(page) {
      await rescheduleSelection(desk.editor, { schedules: [asShown(await approved(page))], publishAt: await soon() })
    },
    'moving the slot': (page) => approved(page).then(async () => moveSlotOf(page, await soon(), desk.editor)),
    'confirming an edit': (page) => approved(page).then(async () => desk.confirm(await desk.edit(page))),
    async 'confirming an edit in a selection'(page) {
      await approved(page).then(() => desk.edit(page))
      await confirmSelection(desk.editor, { schedules: [asShown(await desk.scheduleOf(page))] })
    },
    'keeping the approved version': (page) => approved(page).then(async () => keep(await desk.edit(page))),
    'saving and re-confirming': (page) =>
      approved(page).then(() => saveAndReconfirm(desk.editor, { ...seen(page), byline: 'Ada' })),
  }

  test.each(Object.entries(ROUTES))('%s waits for someone else', async (_, route) => {
    const page = await desk.draft()
    await route(page)
    await desk.sweepLater()
    expect([await liveId(page), await states(page)]).toEqual([null, { publish: 'needs_approval' }])
    await desk.expectRefusal(() => approve(page, desk.editor), 'FORBIDDEN')

    const { versionId } = await approve(page, desk.admin)
    await sweepDue(desk.runtime)
    expect(await liveId(page)).toBe(versionId)
  })

  test('a request for a kept version outlasts edits, and naming the draft asks again for that', async () => {
    const page = await requested()
    const edited = await desk.edit(page)
    await keep(edited)
    const newest = await desk.edit(edited)
    expect(await desk.scheduleOf(page)).toMatchObject({ state: 'needs_approval', versionId: page.versionId })
    expect(await desk.confirm(newest, desk.admin)).toMatchObject({
      state: 'needs_approval',
      versionId: newest.versionId,
      ownRequest: true,
    })
  })
})

test('a takedown, a correction and an undo wait, and unpublishing does not', async () => {
  const [leaving, fixed, undone] = [await livePage(), await livePage(), await livePage()]
  const launch = await last(desk)
  await wantApprover()
  await takeDown(leaving)
  const { versionId } = await correct(fixed)
  expect(await undo(launch)).toMatchObject({ waitsFor: 'approval', status: 'queued', needsApproval: true })
  await desk.sweepLater()
  const live = () => Promise.all([leaving, fixed, undone].map(liveId))
  expect(await live()).toEqual([leaving.versionId, fixed.versionId, undone.versionId])
  await desk.expectRefusal(() => approve(leaving, desk.editor, 'unpublish'), 'FORBIDDEN')
  await desk.expectRefusal(() => approve(fixed, desk.editor, 'correct'), 'FORBIDDEN')

  await approve(leaving, desk.admin, 'unpublish')
  await approve(fixed, desk.admin, 'correct')
  await unpublishDocument(desk.editor, { documentId: undone.id })
  await sweepDue(desk.runtime)
  expect([await live(), await states(undone)]).toEqual([[null, versionId, null], {}])
})

test('a request for publication is refused where nobody need approve it', async () => {
  const page = await desk.draft()
  await desk.expectRefusal(() => requestPublish(desk.editor, seen(page)), 'INVALID_TRANSITION', /Publish it now/)
})

test('turning the rule on sends what is armed for approval, and turning it off arms nothing', async () => {
  const [page, leaving] = [await requested(), await livePage()]
  await takeDown(leaving)
  const change = { collection: 'news', requireSecondApprover: true }
  expect(await previewCollectionUpdate(desk.admin, change)).toEqual({ suspends: 0, needsApproval: 2 })
  await wantApprover()
  await desk.expectRefusal(() => approve(page, desk.editor), 'FORBIDDEN')
  await wantApprover(false)
  await desk.sweepLater()
  expect([await states(page), await states(leaving)]).toEqual([
    { publish: 'needs_approval' },
    { unpublish: 'needs_approval' },
  ])
  expect(await approve(page, desk.editor)).toMatchObject({ state: 'armed' })
})

test('a page that failed before the rule was turned on cannot be retried past it', async () => {
  const { hooks, stopped } = notingHooks()
  const page = await requested()
  stopped.add(page.path)
  await desk.sweepLater(desk.configured({ hooks }))
  const { id: deploymentId } = await last(desk)
  await wantApprover()
  await desk.expectRefusal(() => retryDeployment(desk.editor, { deploymentId }), 'INVALID_TRANSITION')
  await desk.expectRefusal(() => retrySchedule(desk.editor, { documentId: page.id }), 'INVALID_TRANSITION')
  await desk.sweepLater()
  expect(await liveId(page)).toBeNull()
})

test('a rule that is turned on while a cohort’s hooks run stops that cohort', async () => {
  const page = await requested()
  await desk.sweepLater(desk.configured({ hooks: { beforeStatusChange: () => wantApprover() } }))
  expect([await liveId(page), await states(page)]).toEqual([null, { publish: 'needs_approval' }])
})

test.skipIf(!hasServer)('nothing that is scheduled while the rule is turned on is left armed', async () => {
  const [pages, publishAt] = [await desk.drafts(8), await desk.fromNow(HOUR)]
  await Promise.all(
    pages.map((page, index) => Promise.all([desk.schedule(page, publishAt), index === 4 && wantApprover()])),
  )
  expect(await Promise.all(pages.map(async (page) => (await pending(page, 'publish')).state))).toEqual(
    Array(8).fill('needs_approval'),
  )
})
