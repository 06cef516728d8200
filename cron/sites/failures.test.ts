import { spawnSync } from 'node:child_process'
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, expect, onTestFinished, test } from 'vitest'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import { listNotices } from '@/lib/events/notices/list-notices'
import { listAudit } from '@/lib/identity/audit/list-audit'
import { publishNow } from '@/lib/publishing/deployments/publish-now'
import { retryDeployment } from '@/lib/publishing/deployments/retry'
import { getBuildLog } from '@/lib/publishing/sites/get-build-log'
import { startCloudflare } from '@/test/cloudflare'
import { useDatabase } from '@/test/database'
import { HOUR, MINUTE } from '@/test/desk'
import { seen } from '@/test/rules'
import { openSiteDesk, type SiteDesk } from '@/test/site-desk'
import { arm, history, LONG_AGO, last, statuses, sweepDue } from '@/test/sweep'
import { tickHere } from '@/test/workers'

const database = useDatabase()
beforeEach(database.empty)

const open = (options?: Parameters<typeof openSiteDesk>[1]) => openSiteDesk(database.db, options)
const logOf = async (desk: SiteDesk) => (await getBuildLog(desk.editor, { deploymentId: (await last(desk)).id })).log
const retry = async (desk: SiteDesk) => retryDeployment(desk.editor, { deploymentId: (await last(desk)).id })
const toldTo = async (ctx: SiteDesk['editor']) =>
  (await listNotices(ctx, { show: 'unread' })).items.map(({ title }) => title)

function protectMain({ site }: SiteDesk) {
  const hook = join(site.repository, 'hooks/pre-receive')
  writeFileSync(hook, '#!/bin/sh\n! grep -q refs/heads/main', { mode: 0o755 })
  return () => rmSync(hook)
}

async function openOnCloudflare() {
  const cloudflare = await startCloudflare()
  onTestFinished(cloudflare.close)
  return { cloudflare, desk: await open({ site: { build: cloudflare.options } }) }
}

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
  expect(await toldTo(desk.editor)).toContain('The deployment of “Page 2” failed')
  desk.site.push({ broken: null })
  await retry(desk)
  await desk.sweep()
  expect([await statuses(desk), desk.servedFiles().length, desk.site.commits().length]).toEqual([
    ['live', 'live'],
    2,
    2,
  ])
})

test('a removal that fails is told to whoever unpublished the page', async () => {
  const desk = await open()
  const page = await desk.livePage()
  desk.site.push({ broken: '' })
  await unpublishDocument(desk.admin, { documentId: page.id })
  await desk.sweep()
  expect([await toldTo(desk.admin), await toldTo(desk.editor)]).toEqual([['The removal of “Page 1” failed'], []])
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
  const allow = protectMain(desk)
  await desk.sweepLater()
  expect(await last(desk)).toMatchObject({
    status: 'failed',
    error: expect.stringContaining('pre-receive hook declined'),
  })
  expect((await listAudit(desk.admin, { action: 'deployment.live' })).total).toBe(0)
  expect(await toldTo(desk.editor)).toEqual(['The deployment of “Page 1” failed'])
  expect(await toldTo(desk.admin)).toEqual([])

  allow()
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

test('activations that keep failing back off together, hold up no later page, and each keep their own time', async () => {
  const desk = await open()
  const allow = protectMain(desk)
  await desk.livePage()
  await desk.livePage()
  await desk.sweepLater(2 * MINUTE)
  await desk.livePage()
  expect([await statuses(desk), desk.servedFiles().length]).toEqual([['failed', 'failed', 'failed'], 3])

  allow()
  await desk.sweepLater()
  const rows = await history(desk)
  expect(rows.map(({ liveAt }) => liveAt)).toEqual(
    rows.map(({ steps }) => steps.find(({ name }) => name === 'switched')!.at),
  )
  expect([await statuses(desk), desk.site.files().length]).toEqual([['live', 'live', 'live'], 4])
})

test('a page that comes down before the site could be switched is never served', async () => {
  const { cloudflare, desk } = await openOnCloudflare()
  cloudflare.fail('deploy', { status: 403, code: 10000, message: 'Authentication error' }, 3)
  const [withdrawn] = await arm(desk, 2, LONG_AGO)
  await desk.sweep()
  expect(await statuses(desk)).toEqual(['failed'])

  await unpublishDocument(desk.editor, { documentId: withdrawn!.id })
  await desk.sweepLater()
  expect(cloudflare.deployments).toEqual([cloudflare.builds[1]!.version])
  expect([await statuses(desk), desk.site.files()]).toEqual([
    ['live', 'live'],
    ['README.md', 'content/news/page-2.md'],
  ])
})

test('a switch that arrives after its successor’s is undone', async () => {
  const { cloudflare, desk } = await openOnCloudflare()
  const resume = cloudflare.stall('deploy')
  await arm(desk, 1, LONG_AGO)
  const late = desk.sweep()
  await expect.poll(() => cloudflare.requests).toContain('deploy')
  await database.db.client.lease.deleteMany()
  await desk.livePage()
  expect(await statuses(desk)).toEqual(['live', 'live'])

  resume()
  await late
  expect(cloudflare.active()).toBe(cloudflare.builds[1])
})

test('an interruption is no attempt, but a build that is interrupted again and again runs out of time', async () => {
  const desk = await open()
  desk.site.hold()
  await arm(desk, 1, LONG_AGO)
  const stepsSoFar = async () => (await history(desk))[0]?.steps.map(({ name }) => name)
  async function runUntil(steps: string[]) {
    const stop = tickHere(desk.runtime)
    await expect.poll(stepsSoFar).toEqual(steps)
    await stop()
    await desk.pass(HOUR)
  }

  await runUntil(['started', 'committed'])
  await runUntil(['started', 'committed', 'started'])
  expect(await last(desk)).toMatchObject({ status: 'building', attempts: 1, error: null })
  await runUntil(['started', 'committed', 'started', 'failed', 'started', 'committed'])
  expect(await last(desk)).toMatchObject({ attempts: 2, error: expect.stringContaining('longer than the 600 seconds') })
})

function isRunning(pid: number) {
  return (
    spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' })
      .stdout.trim()
      .replace(/^Z.*/, '') !== ''
  )
}

test('while scheduling is turned off the site stays as it is, and it catches up afterwards', async () => {
  const desk = await open()
  await unpublishDocument(desk.editor, { documentId: (await desk.livePage()).id })
  await arm(desk, 1, LONG_AGO)
  const off = { ...desk.editor, config: { ...desk.editor.config, scheduledPublication: { enabled: false } } }
  const page = await desk.draft()

  await desk.expectRefusal(() => publishNow(off, seen(page)), 'INVALID_TRANSITION', /not built until/)
  expect([await sweepDue(off), desk.servedFiles()]).toEqual([{ published: 0, failed: 0 }, ['news/page-1.md']])
  await desk.sweep()
  expect(desk.servedFiles()).toEqual([expect.not.stringContaining('page-1.md')])
})
