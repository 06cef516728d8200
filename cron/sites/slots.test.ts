import { beforeEach, expect, test } from 'vitest'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import { cancelSchedule } from '@/lib/publishing/schedules/cancel-schedule'
import { listSlots } from '@/lib/publishing/schedules/list-slots'
import { countWaiting } from '@/lib/publishing/schedules/summarize-queue'
import { useDatabase } from '@/test/database'
import { HOUR, MINUTE, openDesk } from '@/test/desk'
import { openSiteDesk } from '@/test/site-desk'
import { arm, history, last, statuses } from '@/test/sweep'
import { countLive, tickHere } from '@/test/workers'

const database = useDatabase()
beforeEach(database.empty)

const open = (options?: Parameters<typeof openSiteDesk>[1]) => openSiteDesk(database.db, options)

test('a slot is built ahead on a side branch, and at its instant is served and merged, as one commit', async () => {
  const desk = await open()
  const { site } = desk
  const base = site.git('rev-parse', 'main')
  await arm(desk, 2, await desk.fromNow(HOUR))
  await desk.sweep()
  expect(await history(desk)).toMatchObject([{ status: 'waiting', pageCount: 2, commit: site.builds()[0] }])
  expect([site.served(), site.git('rev-parse', 'main'), await countLive(desk)]).toEqual([{}, base, 0])

  expect(await desk.sweepLater()).toEqual({ published: 2, failed: 0 })
  const { steps, commit, ...deployment } = await last(desk)
  expect(deployment).toMatchObject({
    status: 'live',
    attempts: 1,
    note: null,
    initiator: { type: 'system' },
    liveAt: steps[4]!.at,
  })
  expect(steps.map(({ name }) => name)).toEqual(['started', 'committed', 'built', 'decided', 'switched', 'merged'])
  expect(desk.servedFiles()).toEqual(['news/page-1.md', 'news/page-2.md'])
  expect([site.git('rev-parse', 'main'), site.commits(), site.builds(), site.branches()]).toEqual([
    commit,
    [commit],
    [commit],
    ['main'],
  ])
})

test('the site switches at the instant and not before', async () => {
  const desk = await open()
  const publishAt = await desk.fromNow(HOUR)
  await arm(desk, 1, publishAt)
  await desk.sweep()
  await desk.pass(Date.parse(publishAt) - Date.parse(await desk.fromNow(1500)))
  tickHere(desk.runtime)
  await expect.poll(desk.servedFiles, { interval: 5 }).toHaveLength(1)
  expect((await desk.fromNow(0)) >= publishAt).toBe(true)
})

test('a page that is withdrawn supersedes the build, leaves no trace, and the rest is built again', async () => {
  const desk = await open()
  const [kept, edited, cancelled] = await arm(desk, 3, await desk.fromNow(HOUR))
  await desk.sweep()
  await desk.edit(edited!)
  await cancelSchedule(desk.editor, { documentId: cancelled!.id })
  await desk.sweepLater()
  expect(await history(desk)).toMatchObject([
    { status: 'superseded', note: expect.stringContaining('edited') },
    { status: 'live', pageCount: 1 },
  ])
  expect(desk.servedFiles()).toEqual([`news/${kept!.path}.md`])
  expect([desk.site.commits().length, desk.site.releases().length]).toEqual([1, 1])
})

test('publishing by hand goes first, in the name of the person, and the waiting slot keeps that page', async () => {
  const events: string[] = []
  const note = (when: string) => (event: { path: string }) => void events.push(`${when} ${event.path}`)
  const desk = await open({ hooks: { beforeStatusChange: note('before'), afterStatusChange: note('after') } })
  await arm(desk, 1, await desk.fromNow(HOUR))
  await desk.sweep()
  const urgent = await desk.publish(await desk.draft({ path: 'urgent' }))
  expect([urgent.liveVersionId, urgent.schedule?.state]).toEqual([null, 'armed'])

  await desk.sweep()
  expect(desk.servedFiles()).toEqual(['news/urgent.md'])
  await desk.sweepLater()
  expect(desk.servedFiles()).toEqual(['news/page-1.md', 'news/urgent.md'])
  expect(await history(desk)).toMatchObject([
    { status: 'superseded', note: expect.stringContaining('gave way') },
    { status: 'live', initiator: { name: 'Editor' } },
    { status: 'live', initiator: { name: 'System' } },
  ])
  expect(events.filter((event) => event.startsWith('before'))).toEqual([
    'before page-1',
    'before urgent',
    'before page-1',
  ])
  expect(events.filter((event) => event.startsWith('after'))).toEqual(['after urgent', 'after page-1'])
})

test('a page that joins a slot in good time goes out with it', async () => {
  const desk = await open()
  const publishAt = await desk.fromNow(HOUR)
  await arm(desk, 1, publishAt)
  await desk.sweep()
  await arm(desk, 1, publishAt)
  await desk.sweep()
  await desk.sweepLater()
  expect(await history(desk)).toMatchObject([{ status: 'superseded' }, { status: 'live', pageCount: 2 }])
})

test('a page that comes down leaves the database at once, and the site with a Removal that does not wait for a slot', async () => {
  const desk = await open()
  const [first, second] = [await desk.livePage(), await desk.livePage()]
  await arm(desk, 1, await desk.fromNow(HOUR))
  await desk.sweep()
  await unpublishDocument(desk.editor, { documentId: first.id })
  await deleteDocument(desk.editor, { documentId: second.id })
  expect([await countLive(desk), desk.servedFiles().length, (await listSlots(desk.editor)).total]).toEqual([0, 2, 1])
  expect((await history(desk)).slice(-2)).toMatchObject([
    { badge: 'Removal', status: 'queued' },
    { badge: 'Removal', status: 'queued' },
  ])

  await desk.sweep()
  expect([desk.servedFiles(), desk.site.files()]).toEqual([[], ['README.md']])
  await desk.sweepLater()
  expect(await statuses(desk)).toEqual(['live', 'live', 'superseded', 'live', 'live', 'live'])
  expect(desk.servedFiles()).toEqual(['news/page-3.md'])
})

test('a page that comes down while a slot is being planned does not wait for that slot', async () => {
  let meanwhile = async () => {}
  const desk = await open({ hooks: { beforeStatusChange: () => meanwhile() } })
  const old = await desk.livePage()
  await arm(desk, 1, await desk.fromNow(HOUR))
  meanwhile = async () => {
    meanwhile = async () => {}
    await unpublishDocument(desk.editor, { documentId: old.id })
  }
  await desk.sweep()
  expect([desk.servedFiles(), (await last(desk)).status]).toEqual([[], 'waiting'])
})

test('a slow build makes its own slots late, says so, and delays no other workspace', async () => {
  const desk = await open()
  const other = await openDesk(database.db)
  const release = desk.site.hold()
  const [first] = await arm(desk, 1, await desk.fromNow(MINUTE))
  await arm(desk, 1, await desk.fromNow(2 * MINUTE))
  await arm(other, 1, await desk.fromNow(MINUTE))
  tickHere({ ...desk.runtime, settings: { ...desk.runtime.settings, leaseSeconds: 3600 } })
  await expect.poll(async () => (await history(desk))[0]?.commit).toBeTruthy()

  await desk.pass(3 * MINUTE)
  await expect.poll(() => countLive(other)).toBe(1)
  expect(await desk.scheduleOf(first!)).toMatchObject({ state: 'armed', waitsForBuild: true })
  expect([await statuses(desk), await countLive(desk), await countWaiting(desk.editor)]).toEqual([['building'], 0, 0])

  release()
  await expect
    .poll(() => history(desk))
    .toMatchObject([
      { status: 'live', note: expect.stringMatching(/^It waited for the site, whose build took 3 min/) },
      { status: 'live', note: expect.stringContaining('waited for an earlier build') },
    ])
})

test('old releases are pruned', async () => {
  const desk = await open({ build: { keep: 1 } })
  for (let count = 0; count < 3; count += 1) await desk.livePage()
  expect([desk.site.releases().length, desk.servedFiles().length]).toEqual([2, 3])
})
