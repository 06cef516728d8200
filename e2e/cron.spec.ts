import { ROOT } from '@/bin/root.mjs'
import { configSchema } from '@/lib/platform/config/config'
import { CRON_SECRET } from '@/test/http/api'
import { freePort, watchLauncher } from '@/test/launcher'
import { sweepDue } from '@/test/sweep'
import type { App } from './support/app'
import { BACKDATED, deskAt, inMinutes, stopClock } from './support/desk-at'
import { expect, hasServer, test } from './support/fixtures'

const NO_TICKER = { PRESSTIME_TICKER: 'off' }

test.use({ appOptions: { env: NO_TICKER } })

function call({ url }: App, method = 'GET', authorization: string | null = `Bearer ${CRON_SECRET}`) {
  return fetch(`${url}/api/cron/sweep`, { method, headers: authorization === null ? {} : { authorization } })
}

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
  expect((await fetch(`${app.url}/api/health/scheduler`)).status).toBe(200)
})

test('overlapping calls publish each page once between them', async ({ app }) => {
  const desks = await Promise.all([1, 2, 3].map(() => deskAt(app)))
  for (const desk of desks) for (const path of ['a', 'b']) await desk.schedule(path, BACKDATED)

  const answers = await Promise.all([1, 2, 3, 4, 5].map(async () => (await call(app)).json()))
  expect(answers.reduce((sum, { published }) => sum + published, 0)).toBe(6)
  for (const desk of desks) {
    expect((await desk.api.get('/deployments')).items).toMatchObject([{ status: 'live', pageCount: 2, attempts: 1 }])
  }
})

test('with no secret and no ticker, health fails and a post shows overdue until sweeping starts', async ({
  startApp,
}) => {
  test.skip(!hasServer)
  const app = await startApp({ env: { ...NO_TICKER, CRON_SECRET: '' } })
  const desk = await deskAt(app)
  const { documentId, publishAt, overdue } = await desk.schedule('post', { publishAt: inMinutes(60) })
  await stopClock(app, publishAt, 1)
  for (const authorization of [null, 'Bearer ', 'Bearer undefined', `Bearer ${CRON_SECRET}`]) {
    expect((await call(app, 'GET', authorization)).status).toBe(401)
  }

  const health = await fetch(`${app.url}/api/health/scheduler`)
  expect([health.status, await health.json()]).toMatchObject([503, { ok: false, problem: 'never_swept' }])
  expect([overdue, (await desk.api.get(`/documents/${documentId}/schedule`)).overdue]).toEqual([false, true])
  expect(await desk.livePaths()).toEqual([])

  await app.stop()
  await app.start({ PRESSTIME_TICKER: 'on' })
  await expect.poll(desk.livePaths).toEqual(['post'])
  expect(await desk.publications()).toBe(1)
  expect((await fetch(`${app.url}/api/health/scheduler`)).status).toBe(200)
})

test('one call two minutes ahead answers, and then publishes the slot on its instant', async ({ startApp }) => {
  test.skip(!hasServer)
  const app = await startApp({ env: NO_TICKER })
  const desk = await deskAt(app)
  const { publishAt } = await desk.schedule('post', { publishAt: inMinutes(60) })
  await stopClock(app, publishAt, -120_000)
  expect(await (await call(app)).json()).toEqual({ published: 0, failed: 0 })
  expect(await desk.livePaths()).toEqual([])

  await stopClock(app, publishAt)
  await expect.poll(desk.livePaths).toEqual(['post'])
})

test('with no ticker, Retry starts a sweep', async ({ startApp }) => {
  const app = await startApp({ env: NO_TICKER })
  const desk = await deskAt(app)
  await desk.schedule('post', BACKDATED)
  const config = configSchema.parse({ hooks: { beforeStatusChange: () => Promise.reject(new Error('No.')) } })
  expect(await app.withRuntime((runtime) => sweepDue({ ...runtime, config }))).toEqual({ published: 0, failed: 1 })

  const [{ id }] = (await desk.api.get('/deployments')).items
  await desk.api.post(`/deployments/${id}/retry`)
  await expect.poll(desk.livePaths).toEqual(['post'])
  expect((await desk.api.get('/deployments')).items).toMatchObject([{ id, status: 'live', attempts: 4 }])
})

test('on Vercel, arming a near slot starts a sweep, which is no sign that cron is alive', async ({ startApp }) => {
  test.skip(!hasServer)
  const app = await startApp({ env: { VERCEL: '1' } })
  const desk = await deskAt(app)
  const publishAt = inMinutes(1)
  await stopClock(app, publishAt, -30_000)
  await desk.schedule('post', { publishAt })

  await stopClock(app, publishAt)
  await expect.poll(desk.livePaths).toEqual(['post'])
  expect((await fetch(`${app.url}/api/health/scheduler`)).status).toBe(503)
})

test('without the launcher, as on Vercel, a missing setting ends the start by name', async ({ app }) => {
  const env = { ...app.env, VERCEL: '1', DATABASE_URL: 'postgresql://localhost/unused', AUTH_SECRET: '' }
  const next = [process.execPath, 'node_modules/next/dist/bin/next', 'start', '-H', '127.0.0.1']
  const server = watchLauncher(next, ROOT, { ...env, PORT: String(await freePort()), __NEXT_PROCESSED_ENV: 'true' })
  expect(await server.ended).toBe(1)
  expect(server.stderr()).toContain('AUTH_SECRET must be set on Vercel.')
})
