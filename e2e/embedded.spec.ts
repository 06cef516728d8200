import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { STALE_MS } from '@/bin/launcher/lock'
import { ADMIN } from '@/test/http/api'
import { runLauncher } from '@/test/launcher'
import { checkAccess } from './support/accessibility'
import { healthOf, NO_ADMIN } from './support/app'
import { press, rowOf } from './support/content'
import { answer, field } from './support/editor'
import { setupLink, setUpWithSamples } from './support/first-run'
import { expect, test, useOwnApp } from './support/fixtures'
import { signIn } from './support/workspace'

// One life of a first installation, in order, because each start on the embedded database takes many seconds.
test.describe.configure({ mode: 'serial' })
test.use({ timezoneId: 'Europe/Paris' })
const ownApp = useOwnApp(() => ({ database: 'embedded', env: { ...NO_ADMIN, AUTH_SECRET: '' } }))

const data = (name: string) => join(ownApp().folder, '.data', name)

test('a first start prints its address and a set-up link, and keeps its secret private', async () => {
  const app = ownApp()
  expect(app.launcher.stdout()).toContain(`Presstime is ready at ${app.url}\n`)
  expect(await setupLink(app)).toContain(`${app.url}/setup?token=`)
  expect(await healthOf(app)).toBe(200)
  expect((await fetch(`${app.url}/api/auth/csrf`)).status).toBe(200)
  const paths = [data(''), data('auth-secret'), readFileSync(data('owner'), 'utf8')]
  expect(paths.map((path) => statSync(path).mode & 0o077)).toEqual([0, 0, 0])
  expect(app.launcher.stderr()).toBe('')
})

test('the set-up link works once, and leads past the samples to a scheduled post, which outlives them', async ({
  page,
}) => {
  const app = ownApp()
  const read = async () => (await fetch(`${app.url}/site/harbour-gardens`)).text()
  const htmlAt = async (address: string) => (await fetch(address)).text()
  const link = await setupLink(app)
  expect(await htmlAt(app.url)).toContain('There are no accounts yet')
  expect(await htmlAt(link.slice(0, -1))).toContain('This link does not work')

  await page.goto(link)
  await expect(page.getByLabel('Time zone')).toHaveText('Europe/Paris')
  await expect(page.getByLabel('Add sample content')).not.toBeChecked()
  await checkAccess(page, 'Set-up')
  expect(await setUpWithSamples(page)).toBe(`${app.url}/w/harbour-gardens`)
  expect(await htmlAt(link)).toContain('This link has been used')
  await expect(page.getByText('17 sample documents: 5 public on your site, and 6 scheduled')).toBeVisible()
  expect(await read()).toContain('A year without peat')

  await press(page, 'New document')
  await page.getByRole('menuitem', { name: 'Posts' }).click()
  await field(page, 'Body').fill('We are here.')
  await field(page, 'Title').fill('Hello')
  await expect(page).toHaveTitle('New document · Presstime')
  await press(page, 'Schedule publication')
  await answer(page, 'Schedule')
  await expect(page.getByRole('main').getByText('Scheduled for')).toBeVisible()
  await expect(page).toHaveTitle('Hello · Presstime')

  await page.getByRole('link', { name: 'Documents', exact: true }).click()
  await expect(page).toHaveTitle('Documents · Presstime')
  await press(page, 'Remove samples')
  await answer(page, 'Remove samples')
  await expect(page.getByRole('table').getByRole('link')).toHaveText(['Hello'])
  await expect(rowOf(page, 'Hello')).toContainText('Scheduled')
  await expect(page.getByRole('list', { name: 'Collections and sets' }).getByRole('link')).toHaveText(['Posts'])
  expect(await read()).toContain('Nothing has been published yet.')
})

test('a second workspace needs an address of its own, and is then where the desk opens', async ({ app, page }) => {
  await signIn(page, app, ADMIN)
  await page.goto('/new-workspace')
  await expect(page.getByLabel('Time zone')).toHaveText('Europe/Paris')
  await checkAccess(page, 'New workspace')
  await page.getByLabel('Site name').fill('Harbour Gardens')
  await press(page, 'Create workspace')
  await expect(page.getByRole('main').getByRole('alert')).toContainText(
    'Another workspace has the address "harbour-gardens"',
  )
  await page.getByLabel('Address').fill('weekly')
  await press(page, 'Create workspace')
  await expect(page).toHaveURL('/w/weekly/documents')
  await expect(page.getByRole('link', { name: 'Write the first document' })).toBeVisible()
  await expect.poll(async () => (await page.request.get('/deployments')).url()).toBe(`${app.url}/w/weekly/deployments`)
})

test('while it hangs, a second copy is refused, and a screen says so and then comes back by itself', async ({
  page,
}) => {
  const app = ownApp()
  await signIn(page, app, ADMIN)
  await Promise.all([page.waitForResponse(/\/listDocuments\?/), page.goto('/w/weekly/documents')])

  process.kill(app.launcher.pid, 'SIGSTOP')
  try {
    await page.getByRole('link', { name: 'Calendar', exact: true }).click()
    await expect
      .poll(() => Date.now() - statSync(data('lock')).mtimeMs, 'its lock looks stale')
      .toBeGreaterThan(STALE_MS)
    const second = runLauncher('start', { folder: app.folder, env: app.env })
    const outcome = await Promise.race([second.ended, second.printed(/is ready/).catch(() => second.ended)])
    await second.signalAll('SIGKILL')
    expect(outcome).toBe(1)
    expect(second.stderr()).toMatch(
      /^Another Presstime is using .*\.data, so stop it first or set PRESSTIME_DATA_DIR to another folder\.\n$/,
    )
    await expect(page.getByText('The database is not answering.', { exact: true })).toBeVisible()
  } finally {
    process.kill(app.launcher.pid, 'SIGCONT')
  }
  await expect(page.getByRole('heading', { name: 'Calendar', level: 1 })).toBeVisible()
  expect(await healthOf(app)).toBe(200)
})

test('after kill -9 of the launcher or of both, nothing is left running, and neither a write nor the secret is lost', async ({
  request,
}) => {
  const app = ownApp()
  for (const victim of [() => app.launcher.pid, () => -app.launcher.pid]) {
    // A session is a row in the database and a cookie that the secret has sealed.
    await signIn({ request }, app, ADMIN)
    process.kill(victim(), 'SIGKILL')
    expect(await app.launcher.ended).not.toBe(0)
    expect(await healthOf(app)).toBe('no answer')

    await app.start()
    expect(app.launcher.stdout()).not.toMatch(/Building|Waiting/)
    await expect(await request.get('/api/desk/weekly/deskStatus')).toBeOK()
  }
})

test('Ctrl-C stops it, and leaves no lock or socket, and the next start has all that was written', async () => {
  const app = ownApp()
  const socketFolder = readFileSync(data('owner'), 'utf8')
  expect(await app.launcher.signalAll('SIGINT')).toBe(0)
  expect(app.launcher.stderr()).toBe('')
  expect([data('lock'), socketFolder].filter(existsSync)).toEqual([])

  await app.start()
  expect((await fetch(`${app.url}/site/weekly`)).status).toBe(200)
})
