import { describe, expect, test } from 'vitest'
import { deskStatus } from '@/lib/api/desk-status'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import { readMetrics } from '@/lib/events/read-metrics'
import { getCalendar } from '@/lib/planning/get-calendar'
import { approveRevert } from '@/lib/publishing/deployments/approve-revert'
import { retryDeployment, retrySchedule } from '@/lib/publishing/deployments/retry'
import { schedulerHealth } from '@/lib/publishing/deployments/scheduler-health'
import { getOutlook } from '@/lib/reading/preview/get-outlook'
import { changesOn, notingHooks } from '@/test/changes'
import { HOUR, openDesk } from '@/test/desk'
import { pauseAsRestored } from '@/test/pause'
import { seen, useDesk } from '@/test/rules'
import { arm, last, LONG_AGO, sweepDue } from '@/test/sweep'
import { confirmSelection } from './act-on-schedules'
import { getPause } from './get-pause'
import { listSchedules } from './list-schedules'
import { listSlots } from './list-slots'
import { pauseWorkspace } from './pause-workspace'
import { requestPublish } from './request-publish'
import { resumeWorkspace } from './resume-workspace'
import { reviewSelection } from './review-selection'
import { scheduleMany } from './schedule-many'
import { asShown, comparisonOf } from './situation'

const desk = useDesk()
const { approve, correct, keep, liveId, livePage, pending, states, takeDown, undo, wantApprover } = changesOn(desk)

const pause = () => pauseWorkspace(desk.editor)
const resume = () => resumeWorkspace(desk.editor)

async function scheduled(inMs = HOUR, overrides?: Parameters<typeof desk.draft>[0]) {
  const page = await desk.draft(overrides)
  await desk.schedule(page, await desk.fromNow(inMs))
  return page
}

test('nothing scheduled goes out in a pause, and on resuming what fell due needs re-confirmation', async () => {
  const [due, later, leaving] = [await scheduled(), await scheduled(2 * HOUR), await livePage()]
  await takeDown(leaving)
  const elsewhere = await openDesk(desk.db)
  await arm(elsewhere, 1, LONG_AGO)
  expect(await pause()).toMatchObject({ paused: true, pausedBy: { name: 'Editor' }, waiting: 3, due: 0 })
  expect(await desk.sweepLater()).toEqual({ published: 1, failed: 0 })
  expect(await getPause(desk.editor)).toMatchObject({ waiting: 3, due: 2 })

  expect(await resume()).toMatchObject({ paused: false, suspended: 2 })
  await desk.sweepLater()
  const live = () => Promise.all([due, later, leaving].map(liveId))
  expect(await live()).toEqual([null, later.versionId, leaving.versionId])
  expect([await states(due), await states(leaving)]).toEqual([
    { publish: 'needs_reconfirm' },
    { unpublish: 'needs_reconfirm' },
  ])
  expect((await desk.audit(leaving)).at(-1)).toMatchObject({
    action: 'schedule.suspended',
    details: { cause: 'paused' },
  })

  await approve(due, desk.editor)
  await approve(leaving, desk.editor, 'unpublish')
  await sweepDue(desk.runtime)
  expect(await live()).toEqual([due.versionId, later.versionId, null])
})

test('a page that missed its slot unedited is reviewed against what readers have, and not against itself', async () => {
  const [fresh, live] = [await scheduled(), await livePage()]
  const update = await desk.edit(live)
  await desk.schedule(update, await desk.fromNow(HOUR))
  await pause()
  await desk.sweepLater()
  await resume()

  const { items } = await listSchedules(desk.editor, {})
  expect(Object.fromEntries(items.map((item) => [item.documentId, comparisonOf(item)]))).toEqual({
    [fresh.id]: { whole: true, toVersionId: fresh.versionId },
    [live.id]: { fromVersionId: live.versionId, toVersionId: update.versionId },
  })
})

test('pausing or resuming twice changes nothing, and each is in the audit log once', async () => {
  await desk.expectNoChange(async () => expect(await resume()).toMatchObject({ paused: false }))
  const [first, second] = await Promise.all([pause(), pauseWorkspace(desk.admin)])
  expect(second).toEqual(first)
  await Promise.all([resume(), resume()])
  const rows = await desk.db.client.auditEvent.findMany({
    where: { action: { in: ['workspace.paused', 'workspace.resumed'] } },
    orderBy: { id: 'asc' },
  })
  expect(rows.map(({ action }) => action)).toEqual(['workspace.paused', 'workspace.resumed'])
})

test('it takes an admin or the right to publish everywhere, and each viewer’s count is of what they may see', async () => {
  await scheduled()
  const docsDesk = await desk.member('Docs desk', ['collections.docs.changeStatus', 'collections.docs.publish'])
  const manager = await desk.member('Manager', ['workspace.manage'])
  for (const by of [desk.writer, docsDesk]) await desk.expectRefusal(() => pauseWorkspace(by), 'FORBIDDEN')
  expect(await pauseWorkspace(manager)).toMatchObject({ paused: true, waiting: 0 })
  for (const by of [desk.writer, docsDesk]) {
    await desk.expectRefusal(() => resumeWorkspace(by), 'FORBIDDEN')
    expect(await deskStatus(by)).toMatchObject({
      pause: { paused: true, waiting: 0 },
      pauseBlocker: expect.any(String),
    })
  }
  await desk.pass(2 * HOUR)
  expect(await resumeWorkspace(manager)).toMatchObject({ suspended: 0 })
})

describe('while paused', () => {
  test('publishing, correcting, undoing and unpublishing by hand go on, and so does a request once approved', async () => {
    await pause()
    const [fixed, undone] = [await livePage(), await livePage()]
    await undo(await last(desk))
    const { versionId } = await correct(fixed)
    expect([await liveId(fixed), await liveId(undone)]).toEqual([versionId, null])
    await unpublishDocument(desk.editor, { documentId: fixed.id })

    await wantApprover()
    const [asked, timed] = [await desk.draft(), await scheduled()]
    await requestPublish(desk.editor, seen(asked))
    await desk.pass(2 * HOUR)
    const schedules = [asShown(await pending(asked, 'publish')), asShown(await pending(timed, 'publish'))]
    const { items } = await reviewSelection(desk.admin, { action: 'confirm', schedules, dryRun: false })
    expect(items.map(({ publishesNow }) => publishesNow)).toEqual([true, false])
    await sweepDue(desk.runtime)
    expect(await Promise.all([fixed, asked, timed].map(liveId))).toEqual([null, asked.versionId, null])
  })

  test('a takedown that falls due cancels nothing, and keeps no correction back', async () => {
    const [fixed, updated] = [await livePage(), await desk.edit(await livePage())]
    await desk.schedule(updated, await desk.fromNow(HOUR / 2))
    for (const page of [fixed, updated]) await takeDown(page)
    await pause()
    await desk.pass(2 * HOUR)
    await wantApprover()
    await approve(fixed, desk.admin, 'unpublish')
    await approve(updated, desk.admin, 'unpublish')
    const { versionId } = await correct(fixed)
    await approve(fixed, desk.admin, 'correct')
    await sweepDue(desk.runtime)
    expect([await liveId(fixed), await states(fixed)]).toEqual([versionId, { unpublish: 'armed' }])
    expect(await states(updated)).toEqual({ publish: 'needs_approval', unpublish: 'armed' })
  })

  test('a page that has failed is not tried again, by the sweep or by hand', async () => {
    const { hooks, stopped } = notingHooks()
    const page = await scheduled()
    stopped.add(page.path)
    await desk.sweepLater(desk.configured({ hooks }))
    await pause()
    const deployment = await last(desk)
    expect(deployment).toMatchObject({ status: 'failed', paused: true, retryAt: null })
    const [deploymentId, documentId] = [deployment.id, page.id]
    await desk.expectRefusal(() => retryDeployment(desk.editor, { deploymentId }), 'INVALID_TRANSITION', /paused/)
    await desk.expectRefusal(() => retrySchedule(desk.editor, { documentId }), 'INVALID_TRANSITION', /paused/)
    await desk.sweepLater()
    await resume()
    await desk.sweepLater()
    expect([await liveId(page), await states(page)]).toEqual([null, { publish: 'needs_reconfirm' }])
  })

  test('a schedule is paused and not overdue, in every list, preview, health check and metric', async () => {
    const [page, far] = [await scheduled(), await scheduled(100 * HOUR)]
    await pause()
    await desk.pass(HOUR / 2)
    await desk.sweepLater()
    const paused = { overdue: false, paused: true }
    expect((await listSchedules(desk.editor, { state: 'waiting' })).items).toMatchObject([
      { documentId: page.id, state: 'armed', ...paused },
      { documentId: far.id, state: 'armed', ...paused },
    ])
    expect(await listSchedules(desk.editor, { state: 'overdue' })).toMatchObject({ total: 0 })
    expect((await desk.reload(page)).schedule).toMatchObject(paused)
    expect((await listSlots(desk.editor)).items).toMatchObject([paused, paused])
    const from = (await desk.fromNow(-48 * HOUR)).slice(0, 10)
    expect(
      JSON.stringify(await getCalendar(desk.editor, { from, days: 14, timeZone: 'UTC' })).match(/"state":"\w+"/g),
    ).toEqual(Array(2).fill('"state":"paused"'))
    expect(await getOutlook(desk.editor, { at: await desk.fromNow(200 * HOUR) })).toMatchObject({
      applied: 0,
      missing: 2,
      paused: 2,
    })
    expect(await schedulerHealth(desk.runtime)).toMatchObject({ ok: true })
    const metrics = (await readMetrics(desk.runtime)).split('\n')
    const gauges = ['schedules_overdue 0', 'overdue_age_seconds 0', 'schedules_paused 2', 'schedules_at_risk 1']
    expect(metrics).toEqual(
      expect.arrayContaining([...gauges, 'workspaces_paused 1'].map((each) => `presstime_${each}`)),
    )
  })

  test('bulk scheduling warns of it', async () => {
    await pause()
    const input = { ids: [(await desk.draft()).id], publishAt: await desk.fromNow(HOUR) }
    expect((await scheduleMany(desk.editor, input)).warnings).toEqual([expect.stringContaining('paused')])
  })
})

test('a page whose takedown fell due too is not put up by confirming it, alone or with the takedown', async () => {
  const page = await scheduled()
  await takeDown(page, await desk.fromNow(2 * HOUR))
  await pause()
  await desk.pass(3 * HOUR)
  await resume()
  await desk.expectRefusal(() => desk.confirm(page), 'INVALID_TRANSITION', /takedown needs re-confirmation/)
  const schedules = (await listSchedules(desk.editor, {})).items.map(asShown)
  await confirmSelection(desk.editor, { schedules })
  await sweepDue(desk.runtime)
  expect([await liveId(page), await states(page)]).toEqual([null, {}])
})

test('a kept version that fell due is still the one that a confirmation sends, whatever becomes of the draft', async () => {
  const page = await scheduled()
  const draft = await desk.move(await desk.edit(page), 'in_review')
  await keep(draft)
  await pause()
  await desk.pass(2 * HOUR)
  await resume()
  await desk.move(draft, 'draft')
  await confirmSelection(desk.editor, { schedules: [asShown(await desk.scheduleOf(page))] })
  await sweepDue(desk.runtime)
  expect(await liveId(page)).toBe(page.versionId)
})

test('where a second person is wanted, confirming what fell due asks them for the time again', async () => {
  const leaving = await livePage()
  await wantApprover()
  await takeDown(leaving)
  await approve(leaving, desk.admin, 'unpublish')
  await pause()
  await desk.pass(2 * HOUR)
  await resume()
  expect(await approve(leaving, desk.admin, 'unpublish')).toMatchObject({ state: 'needs_approval', ownRequest: true })
  expect(await approve(leaving, desk.editor, 'unpublish')).toMatchObject({ state: 'armed' })
})

test('after a restore the queue has all that was armed, and all that is past needs re-confirmation', async () => {
  const [overdue, coming, fixed, undone] = [
    await scheduled(),
    await scheduled(9 * HOUR),
    await livePage(),
    await livePage(),
  ]
  const launch = await last(desk)
  await wantApprover()
  const { versionId } = await correct(fixed)
  const { id: deploymentId } = await undo(launch)
  for (const page of [overdue, coming]) await approve(page, desk.admin)
  await approve(fixed, desk.admin, 'correct')
  await approveRevert(desk.admin, { deploymentId })
  await wantApprover(false)
  await desk.pass(2 * HOUR)

  await pauseAsRestored(desk)
  expect(await pause()).toMatchObject({ cause: 'restored', pausedBy: { type: 'system' }, waiting: 4, due: 3 })
  expect(await listSchedules(desk.editor, { state: 'waiting' })).toMatchObject({ total: 4 })
  expect(await sweepDue(desk.runtime)).toEqual({ published: 0, failed: 0 })
  expect(await resume()).toMatchObject({ suspended: 3 })
  expect(await sweepDue(desk.runtime)).toEqual({ published: 0, failed: 0 })
  expect([await states(coming), await last(desk)]).toMatchObject([{ publish: 'armed' }, { needsReconfirm: true }])

  await desk.expectRefusal(() => approve(undone, desk.editor, 'correct'), 'INVALID_TRANSITION', /whole/)
  await approveRevert(desk.editor, { deploymentId })
  await approve(fixed, desk.editor, 'correct')
  await sweepDue(desk.runtime)
  expect(await Promise.all([overdue, fixed, undone].map(liveId))).toEqual([null, versionId, null])
})
