import { execFileSync } from 'node:child_process'
import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import { commandDriver } from '@/lib/publishing/sites/command-driver'
import { countWrittenAhead, takeClock } from '@/test/clock'
import { hasServer, useDatabase } from '@/test/database'
import { HOUR } from '@/test/desk'
import { closeGate } from '@/test/gate'
import { serveRepository } from '@/test/git-server'
import { openSiteDesk, type SiteDesk } from '@/test/site-desk'
import { startWorker } from '@/test/start-worker'
import { arm, LONG_AGO, statuses } from '@/test/sweep'
import { expectPublishedOnce, tickHere } from '@/test/workers'

const database = useDatabase()
beforeEach(database.empty)

const workerFor = (site: object, env = {}) =>
  startWorker(database.url, { env, config: `export default ${JSON.stringify({ sites: { built: site } })}` })

async function expectLiveOnce(desk: SiteDesk) {
  expect(await expectPublishedOnce(desk, 2)).toMatchObject([{ status: 'live', pageCount: 2 }])
  const { site } = desk
  const tip = site.git('rev-parse', 'main')
  expect([site.commits(), site.builds(), site.branches(), site.releases().length]).toEqual([[tip], [tip], ['main'], 1])
  expect(desk.servedFiles()).toHaveLength(2)
}

describe.skipIf(!hasServer)('with real processes', () => {
  test.each(['started', 'committed', 'built', 'decided', 'switched', 'merged'] as const)(
    'a worker killed when the site is %s, before it can record that, causes no second commit, row or build',
    async (step) => {
      const desk = await openSiteDesk(database.db)
      await arm(desk, 2, LONG_AGO)
      const gate = await closeGate(database.url, step)
      const worker = workerFor(desk.config.sites.built)
      await gate.reached()
      await worker.kill()
      await gate.open()
      await desk.sweepLater()
      await expectLiveOnce(desk)
    },
  )

  test('a worker killed during its build takes the command with it', async () => {
    const desk = await openSiteDesk(database.db)
    await arm(desk, 2, LONG_AGO)
    const release = desk.site.hold()
    const worker = workerFor(desk.config.sites.built)
    const isBuilding = () =>
      execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' }).includes(`${desk.site.folder}/hold`)
    await expect.poll(isBuilding).toBe(true)
    await worker.kill()
    await expect.poll(isBuilding).toBe(false)
    release()
    await desk.sweepLater()
    await expectLiveOnce(desk)
  })

  test('a server with no git binary publishes through a remote', async () => {
    const desk = await openSiteDesk(database.db)
    const remote = await serveRepository(desk.site.repository, 'token')
    onTestFinished(remote.stop)
    const PATH = join(desk.site.folder, 'bin')
    mkdirSync(PATH)
    for (const name of ['sh', 'cat', 'cp', 'grep']) {
      symlinkSync(execFileSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).trim(), join(PATH, name))
    }
    await arm(desk, 2, LONG_AGO)
    await workerFor(desk.site.config({ repository: remote.url, token: 'token' }), { PATH }).logged('site live')
    await expect.poll(desk.site.branches).toEqual(['main'])
    await expectLiveOnce(desk)
  })

  test('a page that comes down while a cohort waits for its instant stops that build from being served', async () => {
    const desk = await openSiteDesk(database.db)
    const old = await desk.livePage()
    const publishAt = await desk.fromNow(HOUR)
    await arm(desk, 1, publishAt)
    await desk.sweep()
    const clock = await takeClock(database.db)
    await clock.stopAt(publishAt, -200)
    tickHere(desk.runtime)
    await expect.poll(() => countWrittenAhead(database.db)).toBe(1)
    await unpublishDocument(desk.editor, { documentId: old.id })
    await clock.runFrom(publishAt)

    await expect.poll(() => statuses(desk)).toEqual(['live', 'superseded', 'live', 'live'])
    expect(desk.servedFiles()).toEqual(['news/page-2.md'])
  })
})

test('a worker that wakes late cannot bring an older release back', async () => {
  const { site, runtime } = await openSiteDesk(database.db)
  const options = runtime.config.sites.built!.build
  const driver = commandDriver({
    ...options,
    command: 'mkdir public; echo "$PRESSTIME_COMMIT" > public/page.md',
  } as never)
  const request = { branch: '', checkout: async () => {}, log() {}, signal: new AbortController().signal }
  const [older, newer] = [
    await driver.build({ ...request, name: '1', commit: 'old' }),
    await driver.build({ ...request, name: '2', commit: 'new' }),
  ]
  await driver.activate(newer)
  await expect(driver.activate(older)).rejects.toThrow(/newer one/)
  await driver.activate(newer)
  expect(site.served()).toEqual({ 'page.md': 'new\n' })
})
