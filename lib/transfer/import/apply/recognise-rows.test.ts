import { expect, test } from 'vitest'
import { csvOf, fileOf, importsOn, outcomes, post, zipOf } from '@/test/import'
import { useDesk } from '@/test/rules'
import { wxr, type WxrItem } from '@/test/wxr'
import { digest } from './import-records'

const desk = useDesk()
const { run, again, at } = importsOn(desk)

const ABOUT = { slug: 'about', title: 'About', body: 'From WordPress.' }
const site = (items: WxrItem[], host = 'old.example') => fileOf('site.xml', wxr(items).replaceAll('old.example', host))
const markdown = (keys: string, body: string, name = 'about.md') => fileOf(name, post(keys, body))
const paths = ({ items }: { items: { path: string | null }[] }) => items.map(({ path }) => path)
const served = async (path: string) => (await desk.served({ collection: 'news', path })).body

test('pages of different sites that ask for one path all stay, and each is found again', async () => {
  const files = (edit = '') => [
    site([{ ...ABOUT, body: `First.${edit}` }]),
    markdown('title: About\ndate: 2020-01-01', `Second.${edit}`),
    site([{ ...ABOUT, body: `Third.${edit}` }], 'other.example'),
  ]
  for (const file of files()) await run(file)
  for (const file of files()) await again(file)
  expect(await at('about-2')).toMatchObject({ byline: null })
  for (const file of files(' Edited.')) expect(outcomes(await run(file))).toEqual(['published'])
  expect(await Promise.all(['about', 'about-2', 'about-3'].map(served))).toEqual([
    'First. Edited.',
    'Second. Edited.',
    'Third. Edited.',
  ])
})

test("two folders' files of one name both stay, and a page made here under another title is left alone", async () => {
  const own = await desk.draft({ path: 'about' })
  const folder = (name: string, year: number) =>
    zipOf({ [`${name}/about.md`]: post(`title: About\ndate: ${year}-01-01`, name) })
  expect(paths(await run(await folder('one', 2020)))).toEqual(['about-2'])
  expect(paths(await run(await folder('two', 2021)))).toEqual(['about-3'])
  expect(await desk.reload(own)).toEqual(own)
})

test('Jekyll posts with one slug all stay, together or apart, and keep their paths when another joins them', async () => {
  const years = (...all: number[]) =>
    zipOf(
      Object.fromEntries(all.map((year) => [`_posts/${year}-12-31-review.md`, post('title: Review', `Of ${year}.`)])),
    )
  expect(paths(await run(await years(2023, 2024)))).toEqual(['review', 'review-2'])
  expect(paths(await run(await years(2025)))).toEqual(['review-3'])
  expect((await run(await years(2022, 2023, 2024, 2025))).items).toMatchObject([
    { path: 'review-4', outcome: 'published' },
    ...['review', 'review-2', 'review-3'].map((path) => ({ path, outcome: 'unchanged' })),
  ])
  expect(await served('review-2')).toBe('Of 2024.')
})

test('a draft keeps its page when a published post takes its slug in a later export', async () => {
  const draft = { id: 1, slug: 'news', status: 'draft' }
  await run(site([draft]))
  const later = site([draft, { id: 2, slug: 'news' }])
  expect((await run(later)).items).toMatchObject([
    { path: 'news', outcome: 'unchanged' },
    { path: 'news-2', outcome: 'published' },
  ])
  await again(later)
})

test('a post stays one page when it leaves the drafts, is renamed, or its site moves', async () => {
  await run(await zipOf({ '_drafts/tea.md': post('title: Tea', 'Begun.') }))
  await run(await zipOf({ '_posts/2050-01-01-tea.md': post('title: Tea', 'Done.') }))
  await run(markdown('title: Tea', 'Done.', '2050-02-01-tea.md'))
  expect(await at('tea')).toMatchObject({ schedule: { publishAt: '2050-02-01T00:00:00.000Z' } })

  const extra = '<guid>https://first.example/?p=1</guid>'
  await run(site([{ ...ABOUT, extra }]))
  await run(site([{ ...ABOUT, extra, title: 'Who we are', body: 'Moved.' }], 'new.example'))
  expect([await served('about'), await desk.db.client.document.count()]).toEqual(['Moved.', 2])
})

test('what was imported before origins were kept is found again, and no other post replaces it', async () => {
  const posts = [ABOUT, { slug: 'twin' }, { slug: 'twin' }, { slug: 'idea', status: 'draft' }]
  const calendar = csvOf('Slug,Date,Body', 'launch,2050-01-01,Text.')
  for (const { path, documentId } of [...(await run(site(posts))).items, ...(await run(calendar)).items]) {
    await desk.db.client.$executeRaw`
      UPDATE import_marks SET key = ${digest('page', path)}, origin = NULL, own_path = NULL WHERE document_id = ${documentId}::uuid`
    if (path !== 'about') await desk.edit(await at(path!))
  }
  await run(markdown('title: About\ndate: 2020-01-01', 'Other.'))
  expect(await served('about')).toBe(ABOUT.body)
  for (const file of [site(posts), calendar]) expect(new Set(outcomes(await run(file)))).toEqual(new Set(['unchanged']))
  expect(await desk.db.client.document.count()).toBe(5)
})
