import { spawnSync } from 'node:child_process'
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, expect, test } from 'vitest'
import { listAudit } from '@/lib/audit/list-audit'
import { deleteDocument } from '@/lib/publishing/delete-document'
import { retryDeployment } from '@/lib/publishing/retry'
import { unpublishDocument } from '@/lib/publishing/unpublish-document'
import { cancelSchedule } from '@/lib/scheduling/cancel-schedule'
import { countWaiting } from '@/lib/scheduling/count-waiting'
import { listSlots } from '@/lib/scheduling/list-slots'
import { getBuildLog } from '@/lib/sites/get-build-log'
import { useDatabase } from '@/test/database'
import { HOUR, openDesk } from '@/test/desk'
import { openSiteDesk, type SiteDesk } from '@/test/site-desk'
import { arm, history, LONG_AGO } from '@/test/sweep'
import { countLive, tickHere } from '@/test/workers'

const database = useDatabase()
beforeEach(database.empty)

const MINUTE = 60_000
const open = (options?: Parameters<typeof openSiteDesk>[1]) => openSiteDesk(database.db, options)
const statuses = async (desk: SiteDesk) => (await history(desk)).map(({ status }) => status)
const last = async (desk: SiteDesk) => (await history(desk)).at(-1)!
const logOf = async (desk: SiteDesk) => (await getBuildLog(desk.editor, { deploymentId: (await last(desk)).id })).log
const retry = async (desk: SiteDesk) => retryDeployment(desk.editor, { deploymentId: (await last(desk)).id })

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

test('a build that fails three times leaves the old site and shows its log, and Retry makes no second row', async () => {
  const desk = await open()
  await desk.livePage()
  desk.site.push({ broken: '' })
  const [page] = await arm(desk, 1, LONG_AGO)
  expect(await desk.sweep()).toEqual({ published: 0, failed: 1 })
  expect(await last(desk)).toMatchObject({ status: 'failed', attempts: 3, error: 'The build command exited with 7.' })
  expect([await logOf(desk), desk.servedFiles(), desk.site.commits().length]).toEqual([
    'template error on line 3\n',
    ['news/page-1.md'],
    2,
  ])
  expect(await desk.scheduleOf(page!)).toMatchObject({
    state: 'armed',
    overdue: true,
    waitsForBuild: false,
    attempts: 3,
  })
  const newsDesk = await desk.member('News desk', ['collections.news.changeStatus', 'collections.news.publish'])
  await expect(getBuildLog(newsDesk, { deploymentId: (await last(desk)).id })).rejects.toMatchObject({
    code: 'FORBIDDEN',
  })

  await desk.sweepLater(2 * MINUTE)
  expect([(await last(desk)).attempts, (await listAudit(desk.admin, { action: 'deployment.failed' })).total]).toEqual([
    4, 1,
  ])
  desk.site.push({ broken: null })
  await retry(desk)
  await desk.sweep()
  expect([await statuses(desk), desk.servedFiles().length, desk.site.commits().length]).toEqual([
    ['live', 'live'],
    2,
    2,
  ])
})

test('a page that breaks the build holds back neither a removal nor a later slot', async () => {
  const desk = await open()
  const old = await desk.livePage()
  await desk.publish(await desk.edit(await desk.draft(), 'BREAK'))
  await unpublishDocument(desk.editor, { documentId: old.id })
  await desk.sweep()
  expect(desk.servedFiles()).toEqual([])
  await desk.livePage({ path: 'later' })
  expect([desk.servedFiles(), await statuses(desk)]).toEqual([['news/later.md'], ['live', 'live', 'failed', 'live']])
})

test('a page that the before hook stops is held back alone', async () => {
  const beforeStatusChange = ({ path }: { path: string }) =>
    path === 'page-1' ? Promise.reject(new Error('Not this one.')) : null
  const desk = await open({ hooks: { beforeStatusChange } })
  const [stopped] = await arm(desk, 2, LONG_AGO)
  expect(await desk.sweep()).toEqual({ published: 1, failed: 1 })
  expect([desk.servedFiles(), (await desk.scheduleOf(stopped!)).lastError]).toEqual([
    ['news/page-2.md'],
    expect.stringContaining('Not this one.'),
  ])
})

test('an activation that fails is not live and not announced, and is tried until it is done', async () => {
  const desk = await open()
  await arm(desk, 1, await desk.fromNow(HOUR))
  await desk.sweep()
  const hook = join(desk.site.repository, 'hooks/pre-receive')
  writeFileSync(hook, '#!/bin/sh\nexit 1', { mode: 0o755 })
  await desk.sweepLater()
  expect(await last(desk)).toMatchObject({
    status: 'failed',
    error: expect.stringContaining('pre-receive hook declined'),
  })
  expect((await listAudit(desk.admin, { action: 'deployment.live' })).total).toBe(0)

  rmSync(hook)
  await retry(desk)
  await desk.sweep()
  expect([await statuses(desk), desk.site.builds().length, desk.site.files()]).toEqual([
    ['live'],
    1,
    ['README.md', 'content/news/page-1.md'],
  ])
})

test('a release that was lost before its instant is built again', async () => {
  const desk = await open()
  await arm(desk, 1, await desk.fromNow(HOUR))
  await desk.sweep()
  rmSync(desk.site.releasesDir, { recursive: true })
  await desk.sweepLater()
  expect([await statuses(desk), desk.servedFiles(), desk.site.commits().length]).toEqual([
    ['live'],
    ['news/page-1.md'],
    1,
  ])
})

test("the command gets none of the app's secrets, and is ended with its children when its time is up", async () => {
  process.env.A_SECRET = 'hidden'
  const desk = await open({
    build: { command: 'env; sleep 600 & echo "child $!"; wait', timeoutSeconds: 3, env: { GIVEN: 'yes' } },
  })
  await arm(desk, 1, LONG_AGO)
  const stop = tickHere(desk.runtime)
  await expect
    .poll(() => history(desk))
    .toMatchObject([{ error: expect.stringContaining('longer than the 3 seconds') }])
  await stop()
  const log = await logOf(desk)
  expect([log.includes('GIVEN=yes'), log.includes('hidden')]).toEqual([true, false])
  await expect.poll(() => isRunning(Number(/child (\d+)/.exec(log)![1]))).toBe(false)
})

test('old releases are pruned', async () => {
  const desk = await open({ build: { keep: 1 } })
  for (let count = 0; count < 3; count += 1) await desk.livePage()
  expect([desk.site.releases().length, desk.servedFiles().length]).toEqual([2, 3])
})

function isRunning(pid: number) {
  return (
    spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' })
      .stdout.trim()
      .replace(/^Z.*/, '') !== ''
  )
}
