import { execFile } from 'node:child_process'
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { expect, test, type Page } from '@playwright/test'
import { ROOT } from '@/bin/root.mjs'
import { pickTime, press } from '@/e2e/support/content'
import { field } from '@/e2e/support/editor'
import { fillSetup } from '@/e2e/support/first-run'
import { wallTimeOf } from '@/lib/platform/time/wall-time'
import { ADMIN } from '@/test/http/api'
import { freePort, watchLauncher, type Launcher } from '@/test/launcher'

const CONSUMER = `import { createClient } from 'presstime/client'

const posts = createClient({ url: 'URL', workspace: 'harbour' }).collection('posts')
const title: string | undefined = (await posts.getLive('hello'))?.title
console.log(title)

// @ts-expect-error The types are real, so this is refused.
export const wrong = () => createClient({ url: 1 })
`

let temporary: string
let launcher: Launcher | undefined

test.beforeEach(() => void (temporary = mkdtempSync(join(tmpdir(), 'presstime-install-'))))
test.afterEach(async () => {
  await launcher?.signalAll('SIGKILL')
  rmSync(temporary, { recursive: true, force: true })
})

async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(program, args, { cwd })).stdout
}

const SOURCES = {
  async 'the tarball'() {
    await run(ROOT, 'npm', 'pack', '--silent', '--pack-destination', temporary)
    return join(temporary, readdirSync(temporary)[0]!)
  },
  'a git URL': async () => `git+${pathToFileURL(ROOT)}`,
}

for (const [name, source] of Object.entries(SOURCES)) {
  test(`installed from ${name}, Presstime does the main job`, async ({ page }) => {
    const spec = await source()
    const folder = join(temporary, 'desk')
    const installed = join(folder, 'node_modules/presstime')
    const port = await freePort()
    const url = `http://localhost:${port}`
    const start = () => (launcher = watchLauncher(['npx', '--no', 'presstime', 'start'], folder))

    await test.step('it installs, and holds only the product', async () => {
      mkdirSync(folder)
      await run(folder, 'npm', 'install', '--prefix', '.', '--prefer-offline', spec)
      const files = readdirSync(installed, { recursive: true, encoding: 'utf8' })
      const stray = /\.test\.|\.tsbuildinfo$|(^|\/)\.(env|data|next|git|ci)\b|^(e2e|test|bench|lib\/db\/generated)\//
      expect(files.filter((file) => !file.startsWith('node_modules') && stray.test(file))).toEqual([])
    })

    await test.step('the commands over HTTP need no build', async () => {
      expect(await run(folder, 'npx', '--no', 'presstime', 'schedule', '--help')).toContain('Usage: presstime schedule')
      expect(existsSync(join(folder, '.presstime'))).toBe(false)
    })

    await test.step("it starts on the operator's files, and publishes a post on its instant", async () => {
      writeFileSync(join(folder, '.env'), `PORT=${port}\nCRON_SECRET=a-cron-secret-for-tests\n`)
      const config = 'export default { hooks: { afterStatusChange: ({ to }) => console.log(`Now ${to}`) } }'
      writeFileSync(join(folder, 'presstime.config.mjs'), config)
      const [link] = await start().printed(/http\S+setup\?token=[\w-]+/)
      await setUpAndSignIn(page, link)
      await publishOnInstant(page, `${url}/site/harbour/posts/hello`)
      await launcher!.printed(/Now published/)
      expect(existsSync(join(folder, '.data/database'))).toBe(true)
      await run(folder, 'npx', '--no', 'presstime', 'sweep', '--url', url, '--secret', 'a-cron-secret-for-tests')
    })

    await test.step('the build, which could read .env, holds none of it', async () => {
      const [copy] = readdirSync(join(folder, '.presstime')).filter((name) => !name.startsWith('.'))
      const build = join(folder, '.presstime', copy!, '.next')
      const search = run(build, 'grep', '-rl', 'a-cron-secret-for-tests', 'static', 'server')
      await expect(search).rejects.toMatchObject({ code: 1, stdout: '' })
    })

    await test.step('the SDK type-checks and runs', async () => {
      writeFileSync(join(folder, 'consumer.mts'), CONSUMER.replace('URL', url))
      await run(folder, 'npx', '--no', '--', 'tsc', '--strict', '--module', 'nodenext', 'consumer.mts')
      expect(await run(folder, process.execPath, 'consumer.mjs')).toBe('Hello\n')
    })

    await test.step('a second start neither installs nor builds', async () => {
      await launcher!.signalAll('SIGINT')
      await start().printed(/is ready at/)
      expect(launcher!.stdout() + launcher!.stderr()).not.toMatch(/Installing|Building/)
      expect((await fetch(`${url}/site/harbour/posts/hello`)).status).toBe(200)
    })

    if (name !== 'the tarball') return
    await test.step('a changed package is built anew, and keeps the data', async () => {
      await launcher!.signalAll('SIGINT')
      appendFileSync(join(installed, 'components/site/site.css'), '.upgraded {}')
      await start().printed(/is ready at/)
      expect(await (await fetch(`${url}/site/_assets/site.css`)).text()).toContain('.upgraded')
      expect((await fetch(`${url}/site/harbour/posts/hello`)).status).toBe(200)
    })
  })
}

async function setUpAndSignIn(page: Page, link: string): Promise<void> {
  await page.goto(link)
  await fillSetup(page, 'Managing editor', 'Harbour')
  await page.getByLabel('Add sample content').uncheck()
  await press(page, 'Create account')
  await page.waitForURL(/documents$/)

  await page.context().clearCookies()
  await page.reload()
  await page.getByLabel('Email').fill(ADMIN.email)
  await page.getByLabel('Password').fill(ADMIN.password)
  await press(page, 'Sign in')
  await page.waitForURL(/\/w\/harbour\//)
  // A class that only components use, so Tailwind has scanned them.
  await expect(page.getByRole('link', { name: 'Write the first document' })).toHaveCSS('display', /flex/)
}

async function publishOnInstant(page: Page, address: string): Promise<void> {
  await page.getByRole('link', { name: 'Write the first document' }).click()
  await field(page, 'Body').fill('We are here.')
  await field(page, 'Title').fill('Hello')
  await press(page, 'Schedule publication')
  let instant = 0
  // A machine too slow to submit the time before it passes is given another.
  await expect(async () => {
    instant = Math.ceil(Date.now() / 1000) * 1000 + 12_000
    const [day, time] = wallTimeOf(instant, 'Europe/London').split('T')
    await pickTime(page, day!, time!)
    await page.keyboard.press('Enter')
    await expect(page.getByRole('dialog')).toBeHidden({ timeout: 15_000 })
  }).toPass({ timeout: 120_000 })

  await expect.poll(async () => (await fetch(address)).status, { intervals: [100] }).toBe(200)
  expect(Date.now()).toBeGreaterThanOrEqual(instant)
}
