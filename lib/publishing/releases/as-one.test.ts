import { expect, test } from 'vitest'
import { readMetrics } from '@/lib/events/read-metrics'
import { browseAudit } from '@/lib/identity/audit/browse-audit'
import { plainText } from '@/lib/identity/audit/sentence-parts'
import { auditSentence } from '@/lib/identity/audit/sentences'
import { entryName } from '@/lib/planning/calendar-entry'
import { getCalendar, listDay } from '@/lib/planning/get-calendar'
import { writeICalendar } from '@/lib/planning/write-icalendar'
import { getDeployment } from '@/lib/publishing/deployments/deployments'
import { cancelSlot } from '@/lib/publishing/schedules/cancel-slot'
import { getPause } from '@/lib/publishing/schedules/get-pause'
import { getSlot } from '@/lib/publishing/schedules/get-slot'
import type { ListSchedulesInput } from '@/lib/publishing/schedules/list-schedules'
import { listSlots } from '@/lib/publishing/schedules/list-slots'
import { moveSlot } from '@/lib/publishing/schedules/move-slot'
import { pauseWorkspace } from '@/lib/publishing/schedules/pause-workspace'
import { resumeWorkspace } from '@/lib/publishing/schedules/resume-workspace'
import { countWaiting, summarizeQueue } from '@/lib/publishing/schedules/summarize-queue'
import { changesOn } from '@/test/changes'
import { HOUR } from '@/test/desk'
import { releasesOn } from '@/test/releases'
import { useDesk } from '@/test/rules'
import { listQueuedReleases } from './list-queued-releases'

const desk = useDesk()

const SLOT = '2099-06-11T09:00:00.000Z'

/** A release of two pages and a takedown, a page that only shares its instant, and a release with no date. */
async function sharedSlot(publishAt = SLOT) {
  const releases = releasesOn(desk)
  const [first, second, own, planned] = await desk.drafts(4)
  const release = await releases.create('Launch', first!, second!)
  await releases.takeDown(release, await changesOn(desk).livePage())
  await releases.schedule(release, publishAt)
  await releases.create('Some day', planned!)
  await desk.schedule(own!, publishAt)
  return { releases, release, first: first!, second: second!, own: own! }
}

const shown = async (slot: string, only?: string, by = desk.editor) => ({
  slot,
  only,
  expectedFingerprint: (await getSlot(by, { slot, only })).fingerprint,
})

async function calendar(ctx = desk.editor, from = '2099-06-11') {
  const days = await getCalendar(ctx, { from, days: 7, timeZone: 'UTC' })
  return days.flatMap(({ day, entries }) =>
    entries.map((entry) => `${day.slice(8)} ${'state' in entry && entry.state} ${entryName(entry)}`),
  )
}

test('a release counts once in the queue, the pause and the metrics, and not at all for someone who may not see its time', async () => {
  const { releases, release, first, second } = await sharedSlot()
  expect(await summarizeQueue(desk.editor)).toMatchObject({ total: 2, waiting: 0, authorizers: [{ name: 'Editor' }] })
  await desk.edit(first)
  await desk.edit(second)
  expect(await pauseWorkspace(desk.admin)).toMatchObject({ waiting: 1 })
  expect([await countWaiting(desk.editor), await countWaiting(desk.writer)]).toEqual([2, 0])
  expect(await readMetrics(desk.runtime)).toMatch(/_suspended 1\n[^]*schedules_paused 1\n/)

  await releases.confirm(release)
  expect(await getPause(desk.editor)).toMatchObject({ waiting: 2, due: 0 })
  await resumeWorkspace(desk.admin)
  expect(await countWaiting(desk.editor)).toBe(0)
  await desk.pass(Date.parse(SLOT) - Date.parse(await desk.fromNow(-HOUR)))
  expect(await countWaiting(desk.editor)).toBe(2)
  expect(await readMetrics(desk.runtime)).toContain('schedules_overdue 2\n')
})

test('a release in the queue obeys its filters, and is found by its name or by one of its pages', async () => {
  const { first } = await sharedSlot()
  await desk.edit(first)
  const finds = async (input: ListSchedulesInput, by = desk.editor) => (await listQueuedReleases(by, input)).total
  const passed: ListSchedulesInput[] = [
    {},
    { state: 'waiting' },
    { state: 'needs_reconfirm' },
    { kind: 'unpublish' },
    { collection: 'news' },
    { authorizer: desk.editor.actor.id },
    { publishAt: SLOT },
    { q: 'LAUN' },
    { q: 'page-2' },
  ]
  const failed: ListSchedulesInput[] = [
    { state: 'armed' },
    { state: 'overdue' },
    { kind: 'correct' },
    { collection: 'docs' },
    { authorizer: desk.admin.actor.id },
    { publishAt: '2099-06-12T09:00:00Z' },
    { q: 'page-3' },
  ]
  for (const input of passed) expect(await finds(input), JSON.stringify(input)).toBe(1)
  for (const input of failed) expect(await finds(input), JSON.stringify(input)).toBe(0)
  expect(await finds({}, desk.writer)).toBe(0)
})

test('a slot names its release, and does not count it as going out while one of its pages holds it', async () => {
  const slot = await desk.fromNow(HOUR)
  const { first, own } = await sharedSlot(slot)
  const pages = [{ documentId: own.id }]
  expect((await listSlots(desk.editor, { kind: 'publish' })).items).toMatchObject([
    { pageCount: 3, ownCount: 1, pages, releases: [{ name: 'Launch', state: 'armed', pageCount: 2 }] },
  ])
  expect((await listSlots(desk.editor, { kind: 'unpublish' })).items).toMatchObject([
    { pages: [], releases: [{ pageCount: 1 }] },
  ])

  await desk.edit(first)
  const releases = [{ state: 'needs_reconfirm', pageCount: 3 }]
  expect((await listSlots(desk.editor)).items).toMatchObject([{ pageCount: 1, pages, releases }])
  expect((await listSlots(desk.editor, { kind: 'unpublish' })).items, 'alone in its slot').toMatchObject([
    { pageCount: 0, overdue: false, releases: [{ name: 'Launch', state: 'needs_reconfirm' }] },
  ])
  expect((await listSlots(desk.editor, { joinable: true })).items).toMatchObject([{ pageCount: 4, waiting: 3 }])
  expect(await getSlot(desk.editor, { slot })).toMatchObject({ pageCount: 4, unarmed: 3, titles: ['Page 3'], releases })
})

test('moving a slot moves its release whole, and cancelling it takes the release’s date and leaves its items', async () => {
  const { releases, release } = await sharedSlot()
  const { publishAt } = await moveSlot(desk.admin, { ...(await shown(SLOT)), days: 1 })
  expect(await releases.get(release)).toMatchObject({ state: 'armed', publishAt, lastAuthorizedBy: { name: 'Admin' } })
  expect(await calendar()).toEqual(['12 armed Launch (3 pages)', '12 armed Page 3'])

  await cancelSlot(desk.editor, await shown(publishAt))
  expect(await releases.get(release)).toMatchObject({ state: 'planning', publishAt: null, itemCount: 3 })
  expect(await calendar()).toEqual([])
})

test('a release moves without the pages that share its instant, and they without it, and neither move arms an edit', async () => {
  const { releases, release, first } = await sharedSlot()
  await desk.edit(first)
  await moveSlot(desk.editor, { ...(await shown(SLOT, 'pages')), days: 1 })
  expect(await calendar()).toEqual(['11 needs_reconfirm Launch (3 pages)', '12 armed Page 3'])
  const { publishAt } = await moveSlot(desk.editor, { ...(await shown(SLOT, release.id)), days: 1 })
  await moveSlot(desk.editor, { ...(await shown(publishAt, release.id)), days: 1 })
  expect(await calendar()).toEqual(['12 armed Page 3', '13 needs_reconfirm Launch (3 pages)'])
  expect((await releases.items(release))[0]).toMatchObject({ versionId: first.versionId })
  expect(await calendar(desk.writer)).toEqual([])

  const { items } = await listDay(desk.editor, { day: '2099-06-13', timeZone: 'UTC' })
  const feed = writeICalendar(desk.editor, items, { now: new Date(SLOT), cutShort: false })
  expect(feed).toContain('SUMMARY:Needs re-confirmation: Launch (3 pages)')
  expect(feed).toContain(`UID:release-${release.id}`)
})

test('a release is not moved by someone who may publish only part of it', async () => {
  const { releases, release } = await sharedSlot()
  await releases.pin(release, await desk.draft({ collection: 'docs' }))
  const newsDesk = await desk.member('News desk', ['collections.news.changeStatus', 'collections.news.publish'])
  const input = { ...(await shown(SLOT, release.id, newsDesk)), days: 1 }
  await desk.expectRefusal(() => moveSlot(newsDesk, input), 'FORBIDDEN')
})

test('history and the audit log name a release that has gone out, to those who may know of it', async () => {
  const releases = releasesOn(desk)
  const [page, other] = await desk.drafts(2)
  const release = await releases.create('Launch', other!)
  await releases.write(page!, release, 'New text.')
  const { deploymentId, liveAt } = await releases.publish(release)

  const named = async (ctx = desk.editor) => (await getDeployment(ctx, { deploymentId: deploymentId! })).release
  expect([await named(), await named(desk.viewer)]).toEqual([{ id: release.id, name: 'Launch' }, null])
  expect(await calendar(desk.editor, liveAt!.slice(0, 10))).toEqual([expect.stringContaining('live Launch (2 pages)')])

  const [saved] = (await browseAudit(desk.admin, { action: 'document.updated' })).items
  const { parts } = auditSentence(saved!, 'UTC')
  expect(plainText(parts)).toBe('Editor saved version 2 of “Page 1” in the release Launch')
  expect(parts).toContainEqual({ text: 'Launch', releaseId: release.id })
})
