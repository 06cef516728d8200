import { describe, expect, test } from 'vitest'
import { saveDocument } from '@/lib/editing/documents/save-document'
import type { Context } from '@/lib/identity/access/context'
import { scheduleUnpublish } from '@/lib/publishing/schedules/schedule-unpublish'
import { getOutlook } from '@/lib/reading/preview/get-outlook'
import { getPreviewPage, listPreviewPages } from '@/lib/reading/preview/preview-pages'
import { serve } from '@/test/api'
import { takeClock } from '@/test/clock'
import { attributes, visit, wordsOf } from '@/test/preview'
import { getJson } from '@/test/reader'
import { releasesOn } from '@/test/releases'
import { readInPairs, seen, useDesk } from '@/test/rules'
import { sweepDue } from '@/test/sweep'

const desk = useDesk()
const releases = releasesOn(desk)

const [FIRST, SECOND, THIRD] = ['2090-03-01T09:00:00.000Z', '2090-03-02T09:00:00.000Z', '2090-03-03T09:00:00.000Z']

type Named = { id: string }

const draft = (title: string, body = 'Text.') =>
  desk.draft({ path: title.toLowerCase(), locales: { en: { title, body } } })
const live = async (title: string, body?: string) => desk.publish(await draft(title, body))
const of = ({ id }: Named, rest = '') => `/preview/${desk.slug}/release-${id}${rest}`
const at = (instant: string, rest = '') => `/preview/${desk.slug}/${instant}${rest}`
const read = async (address: string, by: Context = desk.editor) => (await visit(by, address)).text()
const says = async (address: string, by?: Context) => wordsOf(await read(address, by))

async function bodies(target: { release: string } | { at: string }, by = desk.editor) {
  const { items } = await listPreviewPages(by, target)
  const pages = await Promise.all(
    items.map(({ collection, path }) => getPreviewPage(by, { ...target, collection, path })),
  )
  return Object.fromEntries(pages.map(({ path, body }) => [path, body]))
}

/** A release, with a new body for each of these pages. */
async function writing(name: string, body: string, ...pages: Named[]) {
  const release = await releases.create(name)
  for (const page of pages) await releases.write(page, release, body)
  return release
}

describe('the preview of a release', () => {
  test('is what readers get once it is confirmed and out', async () => {
    serve(desk.runtime)
    const [prices, old, launch] = [await live('Prices'), await live('Old'), await draft('Launch')]
    await desk.schedule(await draft('Earlier'), FIRST)
    await desk.schedule(await draft('Later'), THIRD)
    await releases.schedule(await writing('Sale', 'Cheap.', prices), FIRST)
    const release = await writing('Spring', 'Cheaper.', prices)
    await releases.pin(release, launch)
    await releases.takeDown(release, old)
    await releases.schedule(release, SECOND)
    await releases.schedule(await releases.create('Alongside', await draft('Alongside')), SECOND)
    await desk.edit(launch, 'Edited.')

    const target = { release: release.id }
    expect(await bodies(target)).toEqual({
      prices: 'Cheaper.',
      launch: 'Edited.',
      earlier: 'Text.',
      alongside: 'Text.',
    })
    expect(await getOutlook(desk.editor, target)).toMatchObject({
      at: SECOND,
      release: { name: 'Spring', state: 'needs_reconfirm' },
      slot: { added: 1, updated: 1, removed: 1 },
      earlier: 3,
      unarmed: 0,
      releases: [{ name: 'Alongside' }, { name: 'Sale', role: 'earlier' }],
    })
    const foreseen = (await listPreviewPages(desk.editor, target)).items

    await releases.confirm(release)
    const clock = await takeClock(desk.db)
    for (const slot of [FIRST, SECOND]) await clock.stopAt(slot).then(() => sweepDue(desk.runtime))
    expect((await getJson(`/api/v1/content/${desk.slug}/news`)).items).toMatchObject(foreseen)
    expect((await listPreviewPages(desk.editor, target)).items).toEqual(foreseen)
    expect(await says(of(release))).toContain('It has gone out')
  })

  test('with no date follows all that has one, held or not, and the undated releases before it', async () => {
    const guide = await live('Guide')
    const held = await draft('Held')
    await desk.schedule(held, THIRD)
    await desk.edit(held, 'Unconfirmed.')
    const first = await writing('2.0', 'Two.', guide, await draft('Two'))
    const second = await writing('2.1', 'Two one.', guide, await draft('A'), await draft('B'), await draft('C'))

    expect(await bodies({ release: first.id })).toEqual({ guide: 'Two.', two: 'Two.', held: 'Text.' })
    expect(await bodies({ release: second.id })).toMatchObject({ guide: 'Two one.', two: 'Two.', held: 'Text.' })
    const paths = await readInPairs((paging) => listPreviewPages(desk.editor, { ...paging, release: second.id }))
    expect(paths.map(({ path }) => path)).toEqual(['c', 'b', 'a', 'two', 'held', 'guide'])
    expect(await says(of(second, '/news/guide'))).toMatch(
      /2\.1 Planning.*3 new pages, 1 updated.*3 earlier changes are shown too, with the release 2\.0\. 3 of them are undated or held.*Is updated first, in the release 2\.0.*Is updated with this release/,
    )
    await expect(getOutlook(desk.editor, { release: first.id, at: FIRST })).rejects.toThrow('not both')
  })

  test('keeps the release in every link, and its name as text', async () => {
    const page = await draft('Launch', `[Prices](prices) [Front](/site/${desk.slug})`)
    const release = await releases.create('<i>Spring', page)
    const html = await read(of(release, '/news/launch'))
    expect(html).not.toContain('<i>')
    const links = attributes(html.slice(html.indexOf('<body>')), 'href').filter((link) => !/^(#|\/w\/)/.test(link))
    expect(links).toContain(of(release, '/news/prices'))
    expect(links.filter((link) => !link.startsWith(of(release)))).toEqual([])
    expect((await visit(desk.editor, of(release, `?document=${page.id}`))).headers.get('location')).toBe(
      of(release, '/news/launch'),
    )
  })

  test.each([
    ['a writer', ['collections.*.read', 'collections.news.update']],
    [
      'a writer who publishes elsewhere',
      ['collections.*.read', 'collections.news.update', 'collections.docs.changeStatus', 'collections.docs.publish'],
    ],
  ])('tells %s nothing of its time or of other schedules', async (_, abilities) => {
    await (await takeClock(desk.db)).stopAt('2090-01-01T00:00:00Z')
    const config = {
      hooks: {
        beforeRead: ({ now, path }: { now: Date; path: string }) => path !== 'embargoed' || now >= new Date(FIRST),
      },
    }
    const writer = desk.configured(config, await desk.member('Limited', abilities))
    const [prices, other] = [await live('Prices'), await draft('Other'), await live('Embargoed')]
    const manual = await desk.move(await desk.draft({ collection: 'docs' }), 'approved')
    const release = await writing('Spring', 'New.', prices, await draft('Launch'))
    await releases.schedule(release, SECOND)
    const target = { release: release.id }
    async function allSeen() {
      const answers: unknown[] = [await getOutlook(writer, target), await listPreviewPages(writer, target)]
      for (const rest of ['', '/news/prices', '/news/launch', '/news/other', '/feed.xml', '/sitemap.xml'])
        answers.push(await read(of(release, rest), writer))
      return answers
    }
    const before = await allSeen()
    expect(await bodies(target, writer)).toEqual({ prices: 'New.', launch: 'New.' })
    expect(JSON.stringify(before)).not.toMatch(/2090-03|Mar/)

    for (const page of [other, manual]) await desk.schedule(page, FIRST)
    await scheduleUnpublish(desk.editor, { documentId: prices.id, unpublishAt: '2091-01-01T00:00:00Z' })
    await releases.schedule(release, THIRD)
    expect(await allSeen()).toEqual(before)
  })

  test('has only the items that the viewer sees, and is not there for someone who sees none', async () => {
    const manual = await desk.draft({ collection: 'docs', locales: { en: { title: 'Manual', body: '' } } })
    const release = await releases.create('Spring', await draft('Launch'), manual)
    const partial = await desk.member('News', [
      'collections.*.read',
      'collections.news.changeStatus',
      'collections.news.publish',
    ])
    expect(await bodies({ release: release.id }, partial)).toEqual({ launch: 'Text.' })
    const words = await says(of(release), partial)
    expect(words).toContain('The release has more pages')
    expect(words).not.toContain('Manual')
    await expect(visit(desk.viewer, of(release))).rejects.toMatchObject({ code: 'NOT_FOUND' })
    await expect(getOutlook(desk.editor, { release: 'none' })).rejects.toMatchObject({ code: 'NOT_FOUND' })
  })
})

describe('the preview of an instant', () => {
  test('tells each change to a page by what comes before it, and counts a page once', async () => {
    const page = await draft('Sale')
    await desk.schedule(page, FIRST)
    await releases.schedule(await writing('Friday', 'Friday.', page), FIRST)
    const monday = await writing('Monday', 'Monday.', page)
    await saveDocument(desk.editor, { ...seen(await releases.read(page, monday)), release: monday.id, path: 'moved' })
    await releases.schedule(monday, SECOND)
    const end = await releases.create('End')
    await releases.takeDown(end, page)
    await releases.schedule(end, THIRD)
    await writing('Some day', 'Again.', page)

    const slots = await Promise.all([FIRST, SECOND, THIRD].map((instant) => getOutlook(desk.editor, { at: instant })))
    expect(slots).toMatchObject([
      { slot: { added: 1, updated: 0, changes: [{ release: { name: 'Friday' } }] }, applied: 2, earlier: 0 },
      { slot: { added: 0, updated: 1 }, releases: [{ name: 'Monday', role: 'slot' }, { role: 'earlier' }] },
      { slot: { removed: 1, changes: [{ path: 'moved' }] }, applied: 4, nextSlot: null },
    ])
    expect(await says(at(SECOND))).toMatch(/It includes the release Monday.*Compared with now, it lists 1 new page /)
    expect(await says(at(SECOND, '/news/moved'))).toMatch(
      /Is updated on Mar 2, 2090 9:00 AM in the release Monday\. Is unpublished later.*Goes live later, in the release Some day, which has no date/,
    )
  })

  test('leaves out all of a held release, and whatever its commit will suspend for following it', async () => {
    const [prices, terms, launch] = [await live('Prices'), await live('Terms'), await draft('Launch')]
    const held = await writing('Held', 'Held.', prices)
    await releases.pin(held, launch)
    await releases.schedule(held, FIRST)
    await releases.schedule(await writing('Follows', 'Follows.', prices, terms), SECOND)
    await releases.schedule(await writing('Last', 'Last.', terms), THIRD)
    expect(await bodies({ at: THIRD })).toEqual({ prices: 'Follows.', terms: 'Last.', launch: 'Text.' })

    await desk.edit(launch)
    expect(await bodies({ at: THIRD })).toEqual({ prices: 'Text.', terms: 'Text.' })
    expect(await getOutlook(desk.editor, { at: THIRD })).toMatchObject({ applied: 0, missing: 5, previousSlot: null })
    expect(await says(at(THIRD, '/news/prices'))).toMatch(
      /in the release Held needs re-confirmation.*in the release Follows follows a change that is held.*missing, with the releases Held, Follows, Last/,
    )
    const clock = await takeClock(desk.db)
    for (const slot of [FIRST, SECOND, THIRD]) await clock.stopAt(slot).then(() => sweepDue(desk.runtime))
    expect([await releases.liveBody(prices), await releases.liveBody(terms)]).toEqual(['Text.', 'Text.'])
  })
})
