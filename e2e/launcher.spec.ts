import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync, statSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { STALE_MS } from '@/bin/launcher/lock'
import { withConnection } from '@/lib/platform/db/connection'
import { ADMIN, createApi } from '@/test/http/api'
import { runLauncher } from '@/test/launcher'
import { NO_ADMIN, type App } from './support/app'
import { expect, hasServer, test as base } from './support/fixtures'
import { signIn } from './support/workspace'

// These tests start their own apps, and need not wait for the shared one.
const test = base.extend({ baseURL: undefined })

const apiOf = (app: App) => createApi(`${app.url}/api/v1`)
const addWorkspace = (app: App, slug: string) => apiOf(app).post('/workspaces', { slug, name: slug })
const slugs = async (app: App) => (await apiOf(app).get('/workspaces')).items.map(({ slug }: { slug: string }) => slug)
const health = (app: App) =>
  fetch(`${app.url}/api/health`).then(
    ({ status }) => status,
    () => 'no answer',
  )

function serverPid({ launcher }: App): number {
  return Number(execFileSync('pgrep', ['-P', String(launcher.pid), '-f', 'server'], { encoding: 'utf8' }))
}

test('a first start prints its address and a set-up link, keeps its secret private, and stops on Ctrl-C', async ({
  startApp,
}) => {
  const app = await startApp({ database: 'embedded', env: { ...NO_ADMIN, AUTH_SECRET: '' } })
  const data = (name: string) => join(app.folder, '.data', name)
  expect(app.launcher.stdout()).toContain(`Presstime is ready at ${app.url}\n`)
  expect(app.launcher.stdout()).toContain(`${app.url}/setup?token=`)
  expect(await health(app)).toBe(200)
  expect((await fetch(`${app.url}/api/auth/csrf`)).status).toBe(200)

  const secret = readFileSync(data('auth-secret'), 'utf8')
  const socketFolder = readFileSync(data('owner'), 'utf8')
  expect([data(''), data('auth-secret'), socketFolder].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0, 0])

  expect(await app.launcher.signalAll('SIGINT')).toBe(0)
  expect(app.launcher.stderr()).toBe('')
  expect([data('lock'), socketFolder].filter(existsSync)).toEqual([])

  await app.start()
  expect(app.launcher.stdout()).not.toMatch(/Building|Waiting/)
  expect(readFileSync(data('auth-secret'), 'utf8')).toBe(secret)
})

test('a screen that is opened while the database hangs says so, and comes back by itself', async ({
  startApp,
  page,
}) => {
  const app = await startApp({ database: 'embedded' })
  await addWorkspace(app, 'daily')
  await signIn(page.context(), app, ADMIN)
  await Promise.all([
    page.waitForResponse(/\/api\/desk\/.+\/listDocuments\?/),
    page.goto(`${app.url}/w/daily/documents`),
  ])

  process.kill(app.launcher.pid, 'SIGSTOP')
  try {
    await page.getByRole('link', { name: 'Calendar' }).click()
    await expect(page.getByText('The database is not answering.', { exact: true })).toBeVisible({ timeout: 30_000 })
  } finally {
    process.kill(app.launcher.pid, 'SIGCONT')
  }
  await expect(page.getByRole('heading', { name: 'Calendar', level: 1 })).toBeVisible({ timeout: 30_000 })
})

test('a second copy is refused, even while the first is paused and its lock looks stale', async ({ startApp }) => {
  const app = await startApp({ database: 'embedded' })
  const lock = join(app.folder, '.data/lock')

  process.kill(app.launcher.pid, 'SIGSTOP')
  await expect.poll(() => Date.now() - statSync(lock).mtimeMs).toBeGreaterThan(STALE_MS)
  const second = runLauncher('start', { folder: app.folder, env: app.env })
  const outcome = await Promise.race([second.ended, second.printed(/is ready/).catch(() => second.ended)])
  await second.signalAll('SIGKILL')
  process.kill(app.launcher.pid, 'SIGCONT')

  expect(outcome).toBe(1)
  expect(second.stderr()).toMatch(
    /^Another Presstime is using .*\.data, so stop it first or set PRESSTIME_DATA_DIR to another folder\.\n$/,
  )
  expect(await health(app)).toBe(200)
})

test('after kill -9 of the server, the launcher or both, nothing is left running and nothing is lost', async ({
  startApp,
}) => {
  const app = await startApp({ database: 'embedded' })
  const victims = { both: () => -app.launcher.pid, launcher: () => app.launcher.pid, server: () => serverPid(app) }
  const written: string[] = []

  for (const [slug, pid] of Object.entries(victims)) {
    written.push((await addWorkspace(app, slug)).slug)
    process.kill(pid(), 'SIGKILL')
    expect(await app.launcher.ended).not.toBe(0)
    expect(await health(app)).toBe('no answer')
    await app.start()
    expect(app.launcher.stdout()).not.toContain('Waiting for the lock')
    expect(await slugs(app)).toEqual(written)
  }
})

test('when npm is killed, or alone is told to stop, Presstime stops cleanly', async ({ startApp }) => {
  const app = await startApp()
  await app.stop()
  // npm runs it in the checkout, so these must outrank any .env there.
  const env = {
    ...app.env,
    DATABASE_URL: app.databaseUrl ?? '',
    DIRECT_DATABASE_URL: '',
    PRESSTIME_DATA_DIR: join(app.folder, '.data'),
  }

  for (const signal of ['SIGKILL', 'SIGTERM']) {
    app.launcher = runLauncher('start', { folder: app.folder, env, throughNpm: true })
    await app.launcher.printed(/is ready at/)
    process.kill(app.launcher.pid, signal)
    await app.launcher.ended
    expect(app.launcher.stdout()).toContain('Presstime has stopped.')
  }
})

test('on SIGTERM it takes no new request, and finishes the one that it has', async ({ startApp }) => {
  const app = await startApp()
  const headers = { authorization: `Bearer ${ADMIN.token}`, 'content-type': 'application/json', expect: '100-continue' }
  const pending = request(`${app.url}/api/v1/workspaces`, { method: 'POST', headers })
  await once(pending, 'continue')

  process.kill(app.launcher.pid, 'SIGTERM')
  await expect.poll(() => health(app)).toBe('no answer')
  const [response] = await once(pending.end(JSON.stringify({ slug: 'last', name: 'Last' })), 'response')

  expect(response.statusCode).toBe(201)
  expect(await app.launcher.ended).toBe(0)
})

test('a config module that fails only in the server ends the start too', async ({ startApp }) => {
  const config = 'if (process.send) throw new Error("Not here"); export default {}'
  await expect(startApp({ config })).rejects.toThrow(/\nThe config module .* could not be loaded: Not here\.\n$/)
})

test('two instances share a server, and health follows the database down and up', async ({ startApp }) => {
  test.skip(!hasServer)
  const one = await startApp()
  const two = await startApp({ database: one })
  await addWorkspace(one, 'shared')
  expect(await slugs(two)).toEqual(['shared'])

  const maintenance = new URL(one.databaseUrl!)
  const name = maintenance.pathname.slice(1)
  maintenance.pathname = 'postgres'
  await withConnection(maintenance.href, async (client) => {
    await client.query(`ALTER DATABASE ${name} ALLOW_CONNECTIONS false`)
    await client.query('SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1', [name])
    await expect.poll(() => health(two)).toBe(503)
    const desk = await fetch(`${two.url}/w/shared/queue`)
    expect([desk.status, await desk.text()]).toEqual([503, expect.stringContaining('The database is not answering')])
    await client.query(`ALTER DATABASE ${name} ALLOW_CONNECTIONS true`)
    await expect.poll(() => health(two)).toBe(200)
  })
})
