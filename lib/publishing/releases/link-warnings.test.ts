import { expect, test } from 'vitest'
import { saveDocument } from '@/lib/editing/documents/save-document'
import type { Context } from '@/lib/identity/access/context'
import { scheduleUnpublish } from '@/lib/publishing/schedules/schedule-unpublish'
import { releasesOn } from '@/test/releases'
import { seen, useDesk } from '@/test/rules'
import { listReleaseItems } from './list-release-items'

const desk = useDesk()
const releases = releasesOn(desk)

const [FIRST, SECOND, THIRD] = ['2090-03-01T09:00:00.000Z', '2090-03-02T09:00:00.000Z', '2090-03-03T09:00:00.000Z']

const linksTo = (...addresses: string[]) => addresses.map((address) => `[A link](${address})`).join(' ')
const draft = (title: string, body = '', collection = 'news') =>
  desk.draft({ collection, path: title.toLowerCase(), locales: { en: { title, body } } })
const live = async (title: string, body?: string) => desk.publish(await draft(title, body))

async function warnings(release: { id: string }, by: Context = desk.editor) {
  const problems = (await releases.items(release, by)).flatMap((item) => item.problems)
  return problems.filter(({ code }) => code.includes('link')).map(({ message }) => message)
}

test('a link warns unless its page is live once the release is out, and blocks nothing', async () => {
  const [leaves, same] = [await live('Leaves'), await draft('Same'), await live('Stays')]
  await desk.schedule(await draft('Earlier'), FIRST)
  await desk.schedule(await draft('Later'), THIRD)
  await scheduleUnpublish(desk.editor, { documentId: (await live('Expires')).id, unpublishAt: FIRST })
  const absolute = `${desk.runtime.settings.url}/site/${desk.slug}/news`
  const body = linksTo(
    'stays',
    'same',
    'earlier',
    `${absolute}/later`,
    'expires',
    'https://example.com/news/elsewhere',
    '/news/outside',
  )
  const page = await draft('Launch', body)
  const release = await releases.create('Spring', page, same)
  expect(await warnings(release)).toEqual(['It links to “Expires”, which will not be live then.'])

  expect(await releases.schedule(release, SECOND)).toMatchObject({
    state: 'armed',
    readiness: { blocked: 0, warned: 1 },
  })
  await releases.takeDown(release, leaves)
  await desk.edit(page, `${body} ${linksTo('leaves', 'typo')}`)
  expect(await warnings(release)).toEqual([
    expect.stringContaining('will still link to this page then.'),
    'It links to “Expires”, “Later”, “Leaves” and 1 other page, which will not be live then.',
  ])
  const { items } = await listReleaseItems(desk.editor, { releaseId: release.id, only: 'warned' })
  expect(items.map(({ documentId }) => documentId)).toEqual([leaves.id, page.id])
})

test('a link to a path warns if the release moves the page, and not if it has long been redirected', async () => {
  await desk.publish(await saveDocument(desk.editor, { ...seen(await live('Former')), path: 'present' }))
  const moving = await saveDocument(desk.editor, { ...seen(await live('Moving')), path: 'moved' })
  const release = await releases.create('Spring', moving, await draft('Launch', linksTo('former', 'moving', 'moved')))
  expect(await warnings(release)).toEqual(['It links to “Moving” at a path that this release changes.'])
})

test('a takedown warns of the pages that will still link to it, and of no others', async () => {
  const old = await live('Old', linksTo('old#top'))
  const [mended, leaves] = [await live('Mended', linksTo('old')), await live('Leaves', linksTo('old'))]
  await desk.publish(await desk.edit(await live('Once', linksTo('old'))))
  await draft('Drafted', linksTo('old'))
  const release = await releases.create('Spring')
  await releases.takeDown(release, old)
  expect(await warnings(release)).toEqual(['“Leaves” and “Mended” will still link to this page then.'])

  await releases.write(mended, release, 'No link.')
  await releases.takeDown(release, leaves)
  expect([await warnings(release), (await releases.get(release)).readiness.warned]).toEqual([[], 0])
  await desk.schedule(await draft('Coming', linksTo('old')), FIRST)
  expect(await warnings(release)).toEqual(['“Coming” will still link to this page then.'])
})

test('a warning names no page, and counts no schedule, that its reader may not see', async () => {
  const publisher = await desk.member(
    'News',
    ['read', 'changeStatus', 'publish'].map((verb) => `collections.news.${verb}`),
  )
  const old = await live('Old')
  await desk.publish(await desk.move(await draft('Manual', linksTo('../news/old'), 'docs'), 'approved'))
  const secret = await desk.move(await draft('Secret', '', 'docs'), 'approved')
  const release = await releases.create('Spring', await draft('Launch', linksTo('../docs/secret', '../docs/unknown')))
  await releases.takeDown(release, old)
  await desk.schedule(secret, FIRST)
  expect(await warnings(release, publisher)).toEqual([
    'Another page will still link to this page then. Schedules that you may not see are not counted.',
    'It links to “docs/secret” and “docs/unknown”, which will not be live then. Schedules that you may not see are not counted.',
  ])
})

test('on a built site, links that follow the content folder are checked, and its own addresses are not', async () => {
  const build = { driver: 'command', command: 'true', outputDir: 'public', releasesDir: '/srv/www' }
  const built = desk.configured({
    sites: { [desk.slug]: { url: 'https://example.com/blog', repository: '/srv/a.git', build } },
  })
  for (const title of ['A', 'B', 'C']) await draft(title)
  const body = linksTo('/news/a/', 'https://example.com/blog/news/b', '/blog/news/c', '/news/page/2')
  expect(await warnings(await releases.create('Spring', await draft('Launch', body)), built)).toEqual([
    'It links to “A”, “B” and “C”, which will not be live then.',
  ])
})
