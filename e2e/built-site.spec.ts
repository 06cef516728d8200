import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { ROOT } from '@/bin/root.mjs'
import { makeSite } from '@/test/built-site'
import { serveRepository } from '@/test/git-server'
import { ADMIN, createApi } from '@/test/http/api'
import { sdkOf } from '@/test/http/clients'
import type { TestWorkspace } from '@/test/http/workspace'
import { freePort } from '@/test/launcher'
import { PNG } from '@/test/png'
import { press, rowOf } from './support/content'
import { answer } from './support/editor'
import { expect, test } from './support/fixtures'
import { signIn } from './support/workspace'

const EXAMPLE = join(ROOT, 'examples/eleventy')
const program = (name: string) => join(ROOT, 'node_modules/.bin', name)

test('an Eleventy site behind a web server gets a launch at its instant, and a failed build shows its log', async ({
  startApp,
  page,
}) => {
  const site = makeSite()
  const files = readdirSync(EXAMPLE, { recursive: true, encoding: 'utf8' }).filter((name) =>
    statSync(join(EXAMPLE, name)).isFile(),
  )
  site.push(Object.fromEntries(files.map((name) => [name, readFileSync(join(EXAMPLE, name), 'utf8')])))
  mkdirSync(site.releasesDir)
  const remote = await serveRepository(site.repository, 'token')
  const port = String(await freePort())
  const web = spawn(program('http-server'), [
    join(site.releasesDir, 'current'),
    '-a',
    '127.0.0.1',
    '-p',
    port,
    '-c-1',
    '-s',
  ])
  const url = `http://127.0.0.1:${port}`
  const read = (path: string) =>
    fetch(url + path).then(
      (response) => (response.ok ? response.text() : null),
      () => null,
    )

  try {
    const command = `while [ -e ${site.folder}/hold ]; do sleep 0.1; done; ${program('eleventy')}`
    const acme = site.config({ url, repository: remote.url, token: 'token' }, { command })
    const app = await startApp({ config: `export default ${JSON.stringify({ sites: { acme } })}` })
    const workspace = { app, slug: 'acme' } as TestWorkspace
    const api = createApi(`${app.url}/api/v1/workspaces`)
    await api.post('', { slug: 'acme', name: 'Acme', locales: ['en', 'fr'] })
    await api.post('/acme/collections', { path: 'news', name: 'News' })
    const image = await api.post('/acme/images', { collection: 'news', data: PNG.toString('base64') })
    const news = sdkOf(workspace).collection('news')
    await signIn(page.context(), app, ADMIN)

    await test.step('a scheduled page is built ahead, and appears with its image and translation', async () => {
      const locales = {
        en: { title: 'Q&A <b>', body: `{{ 6 | times: 7 }} <script>\n\n![](${image.url})` },
        fr: { title: 'Lancement', body: 'Oui.' },
      }
      const launch = await news.create({ path: 'launch', locales })
      const publishAt = new Date(Date.now() + 10_000)
      await news.schedulePublish(launch.id, { publishAt, expectedVersionId: launch.versionId })
      while (Date.now() < publishAt.getTime() - 1_000 && !(await read('/news/launch/'))) await sleep(250)
      await expect
        .poll(() => read('/news/launch/'), { intervals: [20], timeout: 120_000 })
        .toContain('<h1>Q&amp;A &lt;b&gt;</h1>')
      expect(Date.now()).toBeGreaterThanOrEqual(publishAt.getTime())
      expect(await read('/news/launch/')).toContain('{{ 6 | times: 7 }} &lt;script&gt;')
      expect([await read('/fr/news/launch/'), await read('/')]).toEqual([
        expect.stringContaining('Oui.'),
        expect.stringContaining('Lancement'),
      ])
      expect(await read(`/_images/${image.id}.png`)).toContain('PNG')

      await page.goto(`${app.url}/w/acme/deployments`)
      const card = page.getByRole('region', { name: 'Latest build' })
      await expect(card).toContainText(/Live.*Committed.*Built.*Site switched.*Branch moved/)
      await expect(card).toContainText(site.git('rev-parse', '--short=7', 'main'))
    })

    await test.step('Publish now waits for its build, and a broken template leaves the old site', async () => {
      const layout = readFileSync(join(EXAMPLE, 'layouts/page.njk'), 'utf8')
      site.push({ 'layouts/page.njk': '{% nonsense %}' })
      const release = site.hold()
      const { id } = await news.create({ path: 'next', locales: { en: { title: 'Next', body: 'Soon.' } } })
      await page.goto(`${app.url}/w/acme/documents/${id}`, { waitUntil: 'networkidle' })
      await press(page, 'Publish now')
      await answer(page, 'Publish now')
      await expect(page.getByText('Waiting for the site’s build')).toBeVisible()
      release()

      await page.getByRole('link', { name: 'Deploy', exact: true }).click()
      await expect(rowOf(page, 'Next')).toContainText('Failed', { timeout: 120_000 })
      await rowOf(page, 'Next').getByRole('link').click()
      await expect(page.getByRole('log', { name: 'Build log' })).toContainText('unknown block tag: nonsense')
      expect([await read('/news/next/'), await read('/news/launch/')]).toEqual([null, expect.any(String)])

      site.push({ 'layouts/page.njk': layout })
      await answer(page, 'Retry')
      await expect.poll(() => read('/news/next/')).toContain('Soon.')
    })
    await app.stop()
  } finally {
    web.kill()
    await Promise.all([once(web, 'close'), remote.stop()])
    site.remove()
  }
})
