import { once } from 'node:events'
import { request } from 'node:http'
import { configSchema } from '@/lib/platform/config/config'
import { withConnection } from '@/lib/platform/db/connection'
import { takeClock } from '@/test/clock'
import { ADMIN, createApi, CRON_SECRET } from '@/test/http/api'
import { pending, schedule, write } from '@/test/http/pages'
import { sweepDue } from '@/test/sweep'
import { healthOf, startApp, type App, type AppOptions, type SharedApp } from './support/app'
import { open, pickTime, press } from './support/content'
import { BACKDATED, deskAt, inMinutes, stopClock } from './support/desk-at'
import { expect, hasServer, test, useOwnApp } from './support/fixtures'

// One database, in order: it is never swept at first, and its clock only moves forward. Other instances come and go.
test.describe.configure({ mode: 'serial' })
const ownApp = useOwnApp(() => ({ env: { PRESSTIME_TICKER: 'off' }, throughNpm: true }))

function call({ url }: SharedApp, method = 'GET', authorization: string | null = `Bearer ${CRON_SECRET}`) {
  return fetch(`${url}/api/cron/sweep`, { method, headers: authorization === null ? {} : { authorization } })
}

const schedulerHealth = ({ url }: SharedApp) => fetch(`${url}/api/health/scheduler`)

/** Gives the tests of a `describe` a second instance on the same database. */
function useSecondInstance(options: AppOptions): () => Promise<App> {
  let second: App | undefined
  test.skip(!hasServer)
  test.afterAll(() => second?.remove())
  return async () => (second ??= await startApp({ ...options, database: ownApp() }))
}

test('the desk and the time picker warn that nothing is sweeping, and the time is still taken', async ({
  pageAs,
  workspace,
}) => {
  await schedule(workspace, await write(workspace, ['Apples']), '2019-03-01T09:00:00Z')
  const page = await pageAs('Editor')
  await open(page, workspace, 'queue')
  await expect(page.getByText('Scheduled publishing needs attention')).toBeVisible()
  await press(page, 'Reschedule')
  await expect(page.getByRole('dialog').getByText('The scheduler has never run')).toBeVisible()
  await pickTime(page, '2055-12-01', '9:00')
  await page.keyboard.press('Enter')
  await expect.poll(() => pending(workspace)).toEqual(['Apples: armed at 2055-12-01T09:00:00.000Z'])
})

test.describe('a second instance, as on Vercel', () => {
  const second = useSecondInstance({ env: { VERCEL: '1' } })

  test('starts a sweep when a near slot is armed, which is no sign that cron is alive', async ({ app }) => {
    const desk = await deskAt(await second())
    const publishAt = inMinutes(1)
    await stopClock(app, publishAt, -30_000)
    await desk.schedule('post', { publishAt })

    await stopClock(app, publishAt)
    await expect.poll(desk.livePaths).toEqual(['post'])
    expect((await schedulerHealth(app)).status).toBe(503)
  })

  test('follows the database down and up', async ({ app }) => {
    const maintenance = new URL(app.databaseUrl!)
    const name = maintenance.pathname.slice(1)
    maintenance.pathname = 'postgres'
    const other = await second()
    await withConnection(maintenance.href, async (client) => {
      await client.query(`ALTER DATABASE ${name} ALLOW_CONNECTIONS false`)
      await client.query('SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1', [name])
      await expect.poll(() => healthOf(other)).toBe(503)
      const desk = await fetch(`${other.url}/w/any/queue`)
      expect([desk.status, await desk.text()]).toEqual([503, expect.stringContaining('The database is not answering')])
      await client.query(`ALTER DATABASE ${name} ALLOW_CONNECTIONS true`)
      await expect.poll(() => Promise.all([other, app].map(healthOf))).toEqual([200, 200])
    })
  })

  test('on SIGTERM takes no new request, and finishes the one that it has', async ({ api }) => {
    const other = await second()
    const headers = {
      authorization: `Bearer ${ADMIN.token}`,
      'content-type': 'application/json',
      expect: '100-continue',
    }
    const begun = request(`${other.url}/api/v1/workspaces`, { method: 'POST', headers })
    await once(begun, 'continue')

    process.kill(other.launcher.pid, 'SIGTERM')
    await expect.poll(() => healthOf(other)).toBe('no answer')
    const [response] = await once(begun.end(JSON.stringify({ slug: 'last', name: 'Last' })), 'response')
    expect(response.statusCode).toBe(201)
    expect(await other.launcher.ended).toBe(0)
    expect(await api.get('/workspaces/last')).toMatchObject({ name: 'Last' })
  })
})

test('until the first call, health fails and a post shows overdue', async ({ app }) => {
  test.skip(!hasServer)
  const desk = await deskAt(app)
  const { documentId, publishAt, overdue } = await desk.schedule('post', { publishAt: inMinutes(60) })
  await app.withRuntime(async ({ db }) => (await takeClock(db)).runFrom(publishAt, 1))
  const health = await schedulerHealth(app)
  expect([health.status, await health.json()]).toMatchObject([503, { ok: false, problem: 'never_swept' }])
  expect([overdue, (await desk.api.get(`/documents/${documentId}/schedule`)).overdue]).toEqual([false, true])
  expect(await desk.livePaths()).toEqual([])
  expect(await (await call(app)).json()).toEqual({ published: 1, failed: 0 })
})

test('the route sweeps for GET and POST, and for no method without the secret', async ({ app }) => {
  const desk = await deskAt(app)
  await desk.schedule('first', BACKDATED)
  for (const method of ['GET', 'POST', 'HEAD']) {
    for (const authorization of [null, 'Bearer ', 'Bearer wrong', `Bearer ${CRON_SECRET}x`, CRON_SECRET]) {
      expect((await call(app, method, authorization)).status, `${method} with ${authorization}`).toBe(401)
    }
  }
  expect(await desk.livePaths()).toEqual([])

  expect(await (await call(app, 'GET')).json()).toEqual({ published: 1, failed: 0 })
  await desk.schedule('second', BACKDATED)
  expect(await (await call(app, 'POST')).json()).toEqual({ published: 1, failed: 0 })
  expect(await desk.livePaths()).toEqual(['first', 'second'])
  expect((await schedulerHealth(app)).status).toBe(200)
})

test('with no ticker, Retry starts a sweep', async ({ app }) => {
  const desk = await deskAt(app)
  await desk.schedule('post', BACKDATED)
  const config = configSchema.parse({ hooks: { beforeStatusChange: () => Promise.reject(new Error('No.')) } })
  expect(await app.withRuntime((runtime) => sweepDue({ ...runtime, config }))).toEqual({ published: 0, failed: 1 })

  const [{ id }] = (await desk.api.get('/deployments')).items
  await desk.api.post(`/deployments/${id}/retry`)
  await expect.poll(desk.livePaths).toEqual(['post'])
  expect((await desk.api.get('/deployments')).items).toMatchObject([{ id, status: 'live', attempts: 4 }])
})

// These calls stay a moment after their answers, so no test that follows may have a page due at once.
test('overlapping calls publish each page once between them', async ({ app }) => {
  const desks = await Promise.all([1, 2, 3].map(() => deskAt(app)))
  for (const desk of desks) for (const path of ['a', 'b']) await desk.schedule(path, BACKDATED)

  const answers = await Promise.all([1, 2, 3, 4, 5].map(async () => (await call(app)).json()))
  expect(answers.reduce((sum, { published }) => sum + published, 0)).toBe(6)
  for (const desk of desks) {
    expect((await desk.api.get('/deployments')).items).toMatchObject([{ status: 'live', pageCount: 2, attempts: 1 }])
  }
})

test.describe('a second instance with a ticker, in a third zone', () => {
  const second = useSecondInstance({ env: { TZ: 'Pacific/Auckland' }, throughNpm: true })

  test('publishes at its start what was missed, and the next on time, though no request reaches it', async ({
    app,
  }) => {
    const desk = await deskAt(app)
    const missed = await desk.schedule('missed', { publishAt: inMinutes(120) })
    const next = await desk.schedule('next', { publishAt: inMinutes(121) })
    await stopClock(app, missed.publishAt, 45_000)
    await second()
    await expect.poll(desk.livePaths).toEqual(['missed'])

    await stopClock(app, next.publishAt)
    await expect.poll(desk.livePaths).toEqual(['missed', 'next'])
    expect((await desk.api.get('/deployments')).items).toMatchObject([
      { plannedAt: next.publishAt, lateMs: 0 },
      { plannedAt: missed.publishAt, lateMs: 45_000 },
    ])
    await expect.poll(async () => (await schedulerHealth(app)).status).toBe(200)
  })

  test('publishes a post that the other instance moved later only at its final instant', async ({ app }) => {
    const desk = await deskAt(await second())
    const at = (time: string) => ({ wallTime: `2099-07-01T${time}`, timeZone: 'Europe/London' })
    const { documentId, versionId } = await desk.schedule('moved', at('09:00'))
    await desk.schedule('stays', at('09:00'))
    await desk.schedule('just-before', at('09:59:59.999'))
    await stopClock(app, '2099-07-01T07:59:55Z')

    const api = createApi(`${app.url}/api/v1/workspaces/${desk.slug}`)
    await api.put(`/documents/${documentId}/schedule`, { ...at('10:00'), expectedVersionId: versionId })
    const read = async () => (await fetch(`${app.url}/site/${desk.slug}/posts/moved`)).status

    await stopClock(app, '2099-07-01T08:00:00Z')
    await expect.poll(desk.livePaths).toEqual(['stays'])
    await stopClock(app, '2099-07-01T08:59:59.999Z')
    await expect.poll(desk.livePaths).toEqual(['just-before', 'stays'])
    expect(await read()).toBe(404)
    await stopClock(app, '2099-07-01T09:00:00Z')
    await expect.poll(read).toBe(200)
    expect(await desk.publications()).toBe(3)
  })

  test('stops cleanly when npm is killed', async () => {
    const { launcher } = await second()
    process.kill(launcher.pid, 'SIGKILL')
    await launcher.ended
    expect(launcher.stdout()).toContain('Presstime has stopped.')
  })
})

test('one call two minutes ahead answers, and then publishes the slot on its instant', async ({ app }) => {
  test.skip(!hasServer)
  const desk = await deskAt(app)
  const { publishAt } = await desk.schedule('post', { publishAt: '2099-07-02T09:00:00Z' })
  await stopClock(app, publishAt, -120_000)
  expect(await (await call(app)).json()).toEqual({ published: 0, failed: 0 })
  expect(await desk.livePaths()).toEqual([])

  await stopClock(app, publishAt)
  await expect.poll(desk.livePaths).toEqual(['post'])
})

test('Presstime stops cleanly when npm alone is told to stop', async () => {
  const { launcher } = ownApp()
  process.kill(launcher.pid, 'SIGTERM')
  await launcher.ended
  expect(launcher.stdout()).toContain('Presstime has stopped.')
})
