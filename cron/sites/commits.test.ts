import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { beforeEach, expect, onTestFinished, test } from 'vitest'
import { parse as parseYaml } from 'yaml'
import { pathSchema } from '@/lib/content/documents/content-schema'
import { uploadImage } from '@/lib/content/images/upload-image'
import { saveDocument } from '@/lib/editing/documents/save-document'
import { scheduleMany } from '@/lib/publishing/schedules/schedule-many'
import { fileOf } from '@/lib/publishing/sites/file-names'
import { startCloudflare } from '@/test/cloudflare'
import { useDatabase } from '@/test/database'
import { HOUR, runtimeOn } from '@/test/desk'
import { serveRepository } from '@/test/git-server'
import { hasMetadata, PHOTO } from '@/test/photos'
import { PNG } from '@/test/png'
import { seen } from '@/test/rules'
import { openSiteDesk } from '@/test/site-desk'
import { arm, history, LONG_AGO, sweepDue } from '@/test/sweep'

const database = useDatabase()
beforeEach(database.empty)

const open = (options?: Parameters<typeof openSiteDesk>[1]) => openSiteDesk(database.db, options)
const frontMatterOf = (text: string) => parseYaml(text.split(/^---$/m)[1]!, { version: '1.1' })

test('a page is a file for each locale with its images, and a rename or a removal leaves none behind', async () => {
  const desk = await open({ site: { topLevelFields: ['tags'] } })
  const { id, url } = await uploadImage(desk.editor, { collection: 'news', data: PNG })
  const title = 'No: "yes" \u2028 $(touch x) {{ y }}'
  const fields = { tags: ['a'], permalink: '../../out' }
  const locales = { en: { title, body: `![](${url})`, fields }, de: { title: 'no', body: 'Text.' } }
  const page = await desk.livePage({ path: 'guides/install', locales, leadImage: url })
  const image = `/_images/${id}.png`
  expect(desk.site.files()).toEqual([
    'README.md',
    `content${image}`,
    'content/news/guides/install.de.md',
    'content/news/guides/install.md',
  ])

  const text = desk.site.served()['news/guides/install.md']!
  expect(text.endsWith(`---\n\n![](${image})\n`)).toBe(true)
  const date = new Date((await desk.reload(page)).publishedAt!)
  const presstime = { id: page.id, versionId: page.versionId, collection: 'news', path: 'guides/install', locale: 'en' }
  expect(frontMatterOf(text)).toEqual({
    tags: ['a'],
    title,
    image,
    date,
    lastmod: date,
    templateEngineOverride: 'md',
    presstime,
    fields,
  })

  await desk.publish(
    await saveDocument(desk.editor, { ...seen(page), path: 'setup', leadImage: null, locales: { en: locales.de } }),
  )
  await desk.sweep()
  expect(desk.site.files()).toEqual(['README.md', 'content/news/setup.md'])
})

test('comments and positions are not committed, and those of an earlier release are taken out in place', async () => {
  const desk = await open()
  const upload = () => uploadImage(desk.editor, { collection: 'news', data: PHOTO })
  const [shown, hidden] = [await upload(), await upload()]
  await database.db.client.image.updateMany({ data: { data: PHOTO } })
  const body = `![](${shown.url}) <!-- SECRET ![](${hidden.url}) -->`
  await desk.livePage({ path: 'a', locales: { en: { title: 'A', body } } })
  await desk.livePage({ path: 'b' })
  const [shownFile, hiddenFile] = [`content/_images/${shown.id}.jpeg`, `content/_images/${hidden.id}.jpeg`]
  const served = (file: string) => readFileSync(join(desk.site.releasesDir, file.replace('content', 'current')))
  function expectClean() {
    expect(desk.site.files()).toEqual(['README.md', shownFile, 'content/news/a.md', 'content/news/b.md'])
    expect([shownFile, 'content/news/a.md'].map(served).map(hasMetadata)).toEqual([false, false])
    expect(served(shownFile).includes(PHOTO.subarray(-100))).toBe(true)
  }
  expectClean()

  const { 'news/a.md': a, 'news/b.md': b } = desk.site.served()
  const manifest = 'content/.presstime/built.json'
  desk.site.push({
    [manifest]: `${served(manifest)}`.replace('"edition":2,', '').replace(`"${shownFile}"`, `$&,"${hiddenFile}"`),
    [shownFile]: PHOTO,
    [hiddenFile]: PHOTO,
    'content/news/a.md': `${a}\nPushed. <!-- SECRET -->\n`,
    'content/news/b.md': `${b}<!-- pushed -->\n`,
  })
  await database.db.client.build.updateMany({ data: { fingerprint: 'of an earlier release' } })
  await desk.sweep()
  expectClean()
  expect(desk.site.served()).toEqual({ 'news/a.md': `${a}\nPushed.\n`, 'news/b.md': `${b}<!-- pushed -->\n` })
})

test('awkward paths stay in the content folder, apart from each other, and pass git’s own checks', async () => {
  const desk = await open()
  const paths = [
    'a',
    'a.de',
    'a.md/b',
    'index',
    'x/_index',
    'git~1/config',
    '\u200c.git/x',
    '語'.repeat(200),
    '-rf',
    "$(id);`id`'&",
    '__proto__',
  ]
  const locales = { en: { title: 'T', body: '' }, de: { title: 'T', body: '' } }
  const pages = []
  for (const path of paths) pages.push(await desk.draft({ path, locales }))
  await scheduleMany(desk.editor, {
    ids: pages.map(({ id }) => id),
    publishAt: LONG_AGO,
    backdate: true,
    dryRun: false,
  })
  await desk.sweep()
  const served = Object.values(desk.site.served()).map(frontMatterOf)
  expect(served.map(({ presstime }) => presstime.path).sort()).toEqual([...paths, ...paths].sort())
  expect(
    served
      .filter(({ presstime }) => presstime.path === 'index')
      .map(({ url }) => url)
      .sort(),
  ).toEqual(['/de/news/index/', '/news/index/'])
  expect(desk.site.files().filter((file) => !file.startsWith('content/news/'))).toEqual(['README.md'])
})

test('no two pages or locales share a file, and no file is another’s folder', () => {
  const part = fc
    .array(fc.constantFrom('a', '.md', '.de', '.pt-BR', 'index', '-', '_', 'A'), { minLength: 1, maxLength: 3 })
    .map((each) => each.join(''))
  const path = fc
    .array(part, { minLength: 1, maxLength: 2 })
    .map((parts) => parts.join('/'))
    .filter((each) => pathSchema.safeParse(each).success)
  const places = fc.uniqueArray(fc.record({ path, locale: fc.constantFrom(null, 'de', 'pt-BR') }), {
    selector: (each) => JSON.stringify(each),
    minLength: 40,
    maxLength: 60,
  })
  const apart = fc.property(places, (all) => {
    const files = all.map((place) => fileOf({ collection: 'news', ...place }).file)
    expect(new Set(files).size).toBe(all.length)
    expect(files.filter((file) => file.includes('.md/'))).toEqual([])
  })
  fc.assert(apart, { seed: 6 })
})

test('a file that Presstime did not write is left alone, and holds back only the page that wanted its name', async () => {
  const desk = await open()
  desk.site.push({ 'content/news/page-1.md': 'Ours.', 'content/about.md': 'About.' })
  const [blocked] = await arm(desk, 2, LONG_AGO)
  expect(await desk.sweep()).toEqual({ published: 1, failed: 1 })
  expect(desk.site.served()).toEqual({
    'about.md': 'About.',
    'news/page-1.md': 'Ours.',
    'news/page-2.md': expect.any(String),
  })
  expect((await desk.scheduleOf(blocked!)).lastError).toContain('already has content/news/page-1.md')
  expect(await history(desk)).toMatchObject([{ status: 'live', attempts: 1 }, { status: 'failed' }])
})

test('a push that arrives while a build waits is merged, and is in the next build', async () => {
  const desk = await open()
  await arm(desk, 1, await desk.fromNow(HOUR))
  await desk.sweep()
  const theirs = desk.site.push({ 'content/about.md': 'About.' })
  await desk.sweepLater()
  expect(desk.site.git('log', '-1', '--format=%P', 'main')).toBe(`${theirs} ${desk.site.builds()[0]}`)
  expect(desk.site.files()).toEqual(['README.md', 'content/about.md', 'content/news/page-1.md'])
  await desk.livePage()
  expect(desk.servedFiles()).toEqual(['about.md', 'news/page-1.md', 'news/page-2.md'])
  expect(desk.site.git('fsck', '--strict', '--no-dangling')).toBe('')
})

test('a push that takes a live page’s file is kept, and every deployment says so until the page is back', async () => {
  const desk = await open()
  await arm(desk, 1, await desk.fromNow(HOUR))
  await desk.sweep()
  desk.site.push({ 'content/news/page-1.md': 'Ours.' })
  await desk.sweepLater()
  await desk.livePage()
  expect(desk.site.served()['news/page-1.md']).toBe('Ours.')
  desk.site.push({ 'content/news/page-1.md': null })
  await desk.livePage()

  const note = expect.stringMatching(/1 of the live pages could not be written.*content\/news\/page-1\.md/)
  expect(await history(desk)).toMatchObject([{ note }, { note }, { note: expect.not.stringContaining('written') }])
  expect(desk.site.served()['news/page-1.md']).toContain('presstime:')
})

test('a new contentDir moves the pages, and leaves none behind', async () => {
  const desk = await open()
  await desk.livePage()
  await sweepDue(
    runtimeOn(database.db, { config: { sites: { built: desk.site.config({ contentDir: 'content/blog' }) } } }),
  )
  expect(desk.site.git('ls-tree', '-r', '--name-only', 'main').split('\n')).toEqual([
    'README.md',
    'content/blog/.presstime/built.json',
    'content/blog/news/page-1.md',
  ])
})

test('connecting a workspace that has live pages writes them all, once, even to an empty repository', async () => {
  const desk = await open()
  desk.site.git('update-ref', '-d', 'refs/heads/main')
  for (const page of await desk.drafts(3)) await desk.publish(page, desk.configured({}))
  await desk.sweep()
  await desk.sweep()
  expect((await history(desk)).slice(3)).toMatchObject([
    { status: 'live', error: null, pageCount: 3, note: expect.stringContaining('newly connected') },
  ])
  expect([desk.servedFiles().length, desk.site.commits().length, desk.site.builds().length]).toEqual([3, 1, 1])
})

test('a repository whose default branch does not exist is written to all the same', async () => {
  const desk = await open()
  desk.site.git('symbolic-ref', 'HEAD', 'refs/heads/master')
  await arm(desk, 1, LONG_AGO)
  await desk.sweep()
  expect(await history(desk)).toMatchObject([{ status: 'live', error: null }])
  expect(desk.site.files()).toHaveLength(2)
})

test('a remote is reached over HTTP with its token, which no error repeats', async () => {
  const desk = await open()
  const remote = await serveRepository(desk.site.repository, 'right-token')
  onTestFinished(remote.stop)
  const sweepWith = (token: string) =>
    sweepDue(
      runtimeOn(database.db, { config: { sites: { built: desk.site.config({ repository: remote.url, token }) } } }),
    )
  await arm(desk, 1, LONG_AGO)
  await sweepWith('wrong-token')
  const { error } = (await history(desk))[0]!
  expect([error!.includes('401'), error!.includes('wrong-token')]).toEqual([true, false])

  await desk.pass(HOUR)
  await sweepWith('right-token')
  expect([desk.servedFiles(), desk.site.files()]).toEqual([['news/page-1.md'], ['README.md', 'content/news/page-1.md']])
})

test('on Cloudflare, the commit is uploaded ahead and deployed at its instant', async () => {
  const cloudflare = await startCloudflare()
  onTestFinished(cloudflare.close)
  const desk = await open({ site: { build: cloudflare.options } })
  await arm(desk, 1, await desk.fromNow(HOUR))
  await desk.sweep()
  expect([(await history(desk))[0]!.status, cloudflare.deployments]).toEqual(['waiting', []])
  await desk.sweepLater()
  expect(await history(desk)).toMatchObject([{ status: 'live', commit: desk.site.git('rev-parse', 'main') }])
  expect([cloudflare.builds.length, cloudflare.deployments.length]).toEqual([1, 1])
})

test('nothing is pushed ahead of its time while Cloudflare would show it, and it goes out once it is due', async () => {
  const cloudflare = await startCloudflare()
  onTestFinished(cloudflare.close)
  cloudflare.subdomain.previews_enabled = true
  const desk = await open({ site: { build: cloudflare.options } })
  await arm(desk, 1, await desk.fromNow(HOUR))
  await desk.sweep()
  expect(JSON.stringify(await history(desk))).toContain('Version URLs are on')
  expect([desk.site.commits(), cloudflare.builds]).toEqual([[], []])
  await desk.sweepLater(2 * HOUR)
  expect(await history(desk)).toMatchObject([{ status: 'live' }])
})
