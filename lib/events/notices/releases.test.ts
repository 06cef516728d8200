import { expect, test } from 'vitest'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import type { Context } from '@/lib/identity/access/context'
import { deleteRelease } from '@/lib/publishing/releases/delete-release'
import { removeReleaseItem } from '@/lib/publishing/releases/remove-item'
import { pauseWorkspace } from '@/lib/publishing/schedules/pause-workspace'
import { resumeWorkspace } from '@/lib/publishing/schedules/resume-workspace'
import { changesOn, notingHooks } from '@/test/changes'
import { HOUR, MINUTE, runtimeOn } from '@/test/desk'
import { DAY, SLOT, useNoticeDesk } from '@/test/notices'
import { releasesOn } from '@/test/releases'
import { sweepDue } from '@/test/sweep'

const desk = useNoticeDesk()

const NEWS_ONLY = ['collections.news.read', 'collections.news.changeStatus', 'collections.news.publish']

/** A release of three new pages, which the editor has scheduled. */
async function launch(publishAt = SLOT, by = desk.editor) {
  const releases = releasesOn(desk)
  const pages = await desk.drafts(3)
  const release = await releases.create('Launch', ...pages)
  await releases.schedule(release, publishAt, by)
  return { releases, release, pages }
}

const open = async (ctx: Context) => (await desk.inbox(ctx)).filter(({ resolved }) => !resolved)
const titles = async (ctx = desk.editor) => (await open(ctx)).map(({ title }) => title)

async function toldBy(ms: number, ctx = desk.editor) {
  await desk.clock.stopAt(SLOT, -ms)
  return (await open(ctx)).map(({ kind }) => kind)
}

test('a suspended release makes one notice and one mail, which name it and the page, lead to it, and close once it is confirmed', async () => {
  const { releases, release, pages } = await launch()
  expect(await desk.inbox(desk.editor)).toEqual([])
  await desk.edit(pages[0]!)
  await desk.tell()
  const edited = await desk.edit(pages[1]!)

  const [mail, ...others] = await desk.mailAfter(2 * MINUTE)
  expect([mail!.subject, others]).toEqual([expect.stringContaining('The release “Launch” needs re-confirmation'), []])
  expect(mail!.text).toContain(`/releases/${release.id}`)
  expect(await desk.inbox(desk.editor)).toMatchObject([
    {
      release: { id: release.id, name: 'Launch' },
      causes: ['It was stopped by “Page 2”.', expect.stringContaining('Suspended by Writer.')],
      url: expect.stringContaining(`/releases/${release.id}`),
    },
  ])

  await desk.edit(edited)
  expect(await desk.mailAfter(10 * MINUTE)).toEqual([])
  await releases.confirm(release)
  expect(await open(desk.editor)).toEqual([])
})

test('a release that loses its last page is still told of by that page’s title, and warned of until it is missed', async () => {
  const { release, pages } = await launch()
  for (const { id } of pages.slice(1))
    await removeReleaseItem(desk.colleague, { releaseId: release.id, documentId: id })
  expect(await open(desk.editor)).toMatchObject([{ pages: [{ title: 'Page 3' }] }])
  await deleteDocument(desk.admin, { documentId: pages[0]!.id })
  expect(await open(desk.editor)).toMatchObject([
    { pages: [{ title: 'Page 1', url: null }], causes: [expect.anything(), expect.stringContaining('deleted')] },
  ])

  expect(await toldBy(DAY + 1)).toEqual(['suspended'])
  expect(await toldBy(DAY)).toEqual(['day_before'])
  expect(await toldBy(HOUR)).toEqual(['hour_before'])
  expect(await toldBy(-MINUTE)).toEqual(['missed'])
})

test('someone who may not publish the page that stopped their release is not told its title, and the admins are told too', async () => {
  const newsDesk = await desk.member('News desk', NEWS_ONLY)
  const { releases, release } = await launch(SLOT, newsDesk)
  await releases.pin(release, await desk.draft({ collection: 'docs', locales: { en: { title: 'Secret', body: '' } } }))

  const mails = await desk.mailAfter(2 * MINUTE)
  const address = await desk.emailOf(newsDesk)
  const told = [await open(newsDesk), mails.filter(({ recipients }) => recipients.includes(address))]
  expect(told).toMatchObject([[{ title: 'The release “Launch” needs re-confirmation', pages: [] }], [{}]])
  expect(JSON.stringify(told)).not.toContain('Secret')
  expect(await open(desk.admin)).toMatchObject([{ asAdmin: true, pages: [{ title: 'Secret' }] }])
})

test('approval of a release is asked of those who may publish all of it, and its people hear that it stopped', async () => {
  const newsDesk = await desk.member('News desk', NEWS_ONLY)
  const releases = releasesOn(desk)
  const guide = await desk.move(await desk.draft({ collection: 'docs' }), 'approved')
  const release = await releases.create('Launch', guide, ...(await desk.drafts(2)))
  await releases.schedule(release, SLOT)
  await changesOn(desk).wantApprover()

  expect([await titles(desk.editor), await titles(desk.colleague), await titles(newsDesk)]).toEqual([
    ['The release “Launch” now waits for a second approver'],
    ['The release “Launch” needs your approval'],
    [],
  ])
  await releases.confirm(release, desk.colleague)
  expect([await titles(desk.editor), await titles(desk.admin)]).toEqual([[], []])

  await releases.cancel(release, desk.editor)
  expect([await titles(desk.editor), await titles(desk.colleague)]).toEqual([
    [],
    ['The release “Launch” is no longer scheduled'],
  ])
})

test('a release that someone else deletes is told of by the name that it had', async () => {
  const { release } = await launch()
  await deleteRelease(desk.colleague, { releaseId: release.id })
  expect(await desk.inbox(desk.editor)).toMatchObject([
    {
      kind: 'cancelled',
      release: { name: 'Launch' },
      causes: ['Cancelled by Colleague. The release was deleted.'],
      url: null,
    },
  ])
})

test('a paused release gets the usual warnings, and afresh a notice that it is overdue', async () => {
  await launch()
  await pauseWorkspace(desk.admin)
  expect(await toldBy(DAY + 1)).toEqual([])
  expect(await toldBy(DAY)).toEqual(['day_before'])
  expect(await toldBy(HOUR, desk.admin)).toEqual(['hour_before'])
  await resumeWorkspace(desk.admin)
  expect(await toldBy(-2 * MINUTE)).toEqual([])
  await toldBy(-3 * MINUTE)
  expect(await titles()).toEqual(['The release “Launch” is overdue'])
})

test('a release that fails makes one notice, with the page that was refused and why, until it goes out', async () => {
  const { pages } = await launch()
  const { hooks, stopped } = notingHooks()
  stopped.add(pages[1]!.path)
  await desk.clock.runFrom(SLOT, 1)
  await sweepDue(runtimeOn(desk.db, { config: { hooks } }))
  await desk.clock.stopAt(SLOT, 3 * MINUTE)
  expect(await open(desk.editor)).toMatchObject([
    {
      title: 'The deployment of the release “Launch” failed',
      causes: ['It was stopped by “Page 2”.', expect.stringContaining('Not this one.')],
    },
  ])

  await desk.clock.runFrom(SLOT, HOUR)
  await sweepDue(runtimeOn(desk.db))
  expect(await open(desk.editor)).toEqual([])
})

test('a release that follows held changes stays armed, and its people are warned once, until the last of them is confirmed', async () => {
  const releases = releasesOn(desk)
  const pages = await desk.drafts(2)
  const later = await releases.create('Later')
  for (const page of pages) {
    await desk.schedule(page, await desk.fromNow(DAY))
    await releases.write(page, later, (body) => `${body} More.`)
  }
  await releases.schedule(later, SLOT, desk.colleague)
  const edited = [await desk.edit(pages[0]!), await desk.edit(pages[1]!)]

  expect([await releases.stateOf(later), await titles(desk.colleague)]).toEqual([
    'armed',
    ['The release “Later” follows a change that is held'],
  ])
  await changesOn(desk).keep(edited[0]!)
  expect(await open(desk.colleague)).toMatchObject([{ pages: [{ title: 'Page 2' }] }])
  await changesOn(desk).keep(edited[1]!)
  expect(await open(desk.colleague)).toEqual([])
  expect(await desk.db.client.notice.findMany({ where: { kind: 'earlier_held' } })).toMatchObject([{ revision: 1 }])
})

test('a page’s own schedule is warned of when it is armed behind a release that is held', async () => {
  const { releases, release, pages } = await launch(await desk.fromNow(DAY))
  const edited = await desk.edit(pages[0]!)
  await desk.tell()
  await desk.schedule(edited, SLOT, desk.colleague)
  expect(await titles(desk.colleague)).toEqual(['“Edited” follows a change that is held'])
  await releases.cancel(release)
  expect(await titles(desk.colleague)).not.toContain('“Edited” follows a change that is held')
})

test('a release that follows another is warned of when any page of that one stops it', async () => {
  const { releases, pages } = await launch(await desk.fromNow(DAY))
  const later = await releases.create('Later')
  await releases.write(pages[0]!, later, 'Later text.')
  await releases.schedule(later, SLOT, desk.colleague)
  expect(await titles(desk.colleague)).toEqual([])
  await desk.edit(pages[2]!)
  expect(await open(desk.colleague)).toMatchObject([{ kind: 'earlier_held', pages: [{ title: 'Page 1' }] }])
})
