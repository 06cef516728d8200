import { describe, expect, test } from 'vitest'
import { updateCollection } from '@/lib/editing/collections/update-collection'
import { saveDocument } from '@/lib/editing/documents/save-document'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import type { Context } from '@/lib/identity/access/context'
import { approveRevert } from '@/lib/publishing/deployments/approve-revert'
import { revertDeployment } from '@/lib/publishing/deployments/revert'
import { confirmSchedule } from '@/lib/publishing/schedules/confirm-schedule'
import { schedulePublish } from '@/lib/publishing/schedules/schedule-publish'
import { scheduleUnpublish } from '@/lib/publishing/schedules/schedule-unpublish'
import { getOutlook } from '@/lib/reading/preview/get-outlook'
import { getPreviewPage, listPreviewPages } from '@/lib/reading/preview/preview-pages'
import { serve } from '@/test/api'
import { takeClock } from '@/test/clock'
import { attributes, headersOf, PRIVATE, visit, wordsOf } from '@/test/preview'
import { get, getJson } from '@/test/reader'
import { readInPairs, seen, useDesk } from '@/test/rules'
import { arm, last, LONG_AGO, sweepDue } from '@/test/sweep'

const desk = useDesk()

const [FIRST, SECOND, THIRD] = ['2090-03-01T09:00:00.000Z', '2090-03-02T09:00:00.250Z', '2090-03-03T09:00:00.000Z']

const at = (moment: string, rest = '') => `/preview/${desk.slug}/${moment}${rest}`
const read = async (address: string, by: Context = desk.editor) => (await visit(by, address)).text()
const says = async (address: string, by?: Context) => wordsOf(await read(address, by))
const leadsTo = async (address: string, by = desk.editor) => (await visit(by, address)).headers.get('location')
const titled = (title: string, body = 'Text.') => ({ path: title.toLowerCase(), locales: { en: { title, body } } })
const live = async (title: string, body?: string) => desk.publish(await desk.draft(titled(title, body)))
const coming = async (title: string, publishAt: string) => {
  const page = await desk.draft(titled(title))
  await desk.schedule(page, publishAt)
  return page
}
const takeDown = ({ id }: { id: string }, unpublishAt: string) =>
  scheduleUnpublish(desk.editor, { documentId: id, unpublishAt })
async function comingInDocs(title: string, publishAt: string) {
  const page = await desk.move(await desk.draft({ ...titled(title), collection: 'docs' }), 'approved')
  await desk.schedule(page, publishAt)
  return page
}

/** Every answer that a reader reaches from these addresses, by its address below the root and as it would be in public. */
async function crawl(root: string, starts: string[], fetch: (address: string) => Promise<Response>) {
  const inPublic = (text: string) => text.replaceAll(root, `/site/${desk.slug}`)
  const answers = new Map(starts.map((start) => [start, '']))
  for (const address of answers.keys()) {
    const response = await fetch(root + address)
    const text = await response.text()
    const shown = response.status === 200 ? (/<header class="masthead">[^]*/.exec(text)?.[0] ?? text) : ''
    const location = response.headers.get('location')
    answers.set(address, inPublic(location ? `Moved to ${location}` : `${response.status} ${shown}`))
    // Numbered pages are only there to fill an index.
    for (const link of attributes(shown, 'href').filter((each) => !/page-\d/.test(each))) {
      if (link.startsWith(root) && !answers.has(link.slice(root.length))) answers.set(link.slice(root.length), '')
    }
  }
  return Object.fromEntries(answers)
}

test('the preview of each slot is what readers get once its sweep has run', async () => {
  serve(desk.runtime)
  await live('Stays', `[Launch](/site/${desk.slug}/news/launch)`)
  await desk.schedule(await desk.edit(await live('Updated')), FIRST)
  await desk.schedule(
    await saveDocument(desk.editor, { ...seen(await live('Moving')), path: 'moved/hierhin-ü' }),
    SECOND,
  )
  await desk.schedule(await unpublishDocument(desk.editor, { documentId: (await live('Returns')).id }), SECOND)
  const locales = { en: { title: 'Launch', body: 'Here.' }, de: { title: 'Start', body: 'Hier.' } }
  await desk.schedule(await desk.draft({ path: 'launch', locales }), FIRST)
  await desk.edit(await coming('Suspended', FIRST))
  await comingInDocs('Manual', SECOND)
  await coming('Later', THIRD)
  await takeDown(await live('Leaves'), SECOND)
  await takeDown(await coming('Brief', FIRST), SECOND)
  await confirmSchedule(desk.editor, {
    ...seen(await desk.edit(await coming('Kept', FIRST))),
    keepScheduledVersion: true,
  })
  await arm(desk, 19, SECOND)
  await schedulePublish(desk.editor, { ...seen(await desk.draft(titled('Old'))), publishAt: LONG_AGO, backdate: true })

  const starts = [
    '',
    '/sitemap.xml',
    '/docs',
    ...['moving', 'suspended', 'later', 'leaves', 'brief'].map((path) => `/news/${path}`),
  ]
  const foreseen = []
  for (const slot of [FIRST, SECOND]) {
    const { items } = await listPreviewPages(desk.editor, { at: slot, collection: 'news' })
    const pages = []
    for (const { path } of items) pages.push(await getPreviewPage(desk.editor, { at: slot, collection: 'news', path }))
    foreseen.push({ slot, pages, site: await crawl(at(slot), starts, (address) => visit(desk.editor, address)) })
  }
  expect(foreseen.map(({ pages }) => pages.length)).toEqual([8, 26])
  expect(Object.keys(foreseen[1]!.site).join(' ')).toMatch(/cursor=/)

  await sweepDue(desk.runtime)
  const clock = await takeClock(desk.db)
  for (const { slot, pages, site } of foreseen) {
    await clock.stopAt(slot)
    await sweepDue(desk.runtime)
    expect(await crawl(`/site/${desk.slug}`, starts, get)).toEqual(site)
    expect((await getJson(`/api/v1/content/${desk.slug}/news`)).items).toEqual(pages)
  }
})

test('an undo shows once it is approved, as the sweep will leave it, and no request shows before then', async () => {
  serve(desk.runtime)
  await desk.schedule(await desk.edit(await live('Updated')))
  await desk.schedule(await desk.draft(titled('New')))
  await desk.sweepLater()
  await updateCollection(desk.admin, { collection: 'news', requireSecondApprover: true })
  const { id: deploymentId } = await revertDeployment(desk.editor, { deploymentId: (await last(desk)).id })
  await coming('Requested', FIRST)
  const foreseen = async () => (await listPreviewPages(desk.editor, { at: FIRST })).items
  const served = async () => (await getJson(`/api/v1/content/${desk.slug}/news`)).items
  expect(await served()).toMatchObject(await foreseen())
  expect(await getOutlook(desk.editor, { at: FIRST })).toMatchObject({ applied: 0, missing: 3 })

  await approveRevert(desk.admin, { deploymentId })
  const undone = await foreseen()
  expect(undone).toMatchObject([{ title: 'Updated' }])
  await sweepDue(desk.runtime)
  expect(await served()).toMatchObject(undone)
})

test('a page appears on its instant, and not a millisecond before', async () => {
  await arm(desk, 3, SECOND)
  expect((await listPreviewPages(desk.editor, { at: '2090-03-02T09:00:00.249Z' })).total).toBe(0)
  expect(await readInPairs((paging) => listPreviewPages(desk.editor, { ...paging, at: SECOND }))).toHaveLength(3)
})

describe('permissions', () => {
  const addresses = (id: string) =>
    ['', '/docs', '/docs/secret', '/docs/guide', '/feed.xml', '/sitemap.xml', `?document=${id}`].flatMap((rest) =>
      ['next', FIRST, THIRD].map((moment) => at(moment, rest)),
    )
  async function allSeenBy(ctx: Context, id: string) {
    const answers: unknown[] = [await getOutlook(ctx, { at: FIRST }), await listPreviewPages(ctx, { at: THIRD })]
    for (const address of addresses(id)) {
      const response = await visit(ctx, address)
      answers.push([response.status, headersOf(response), await response.text()])
    }
    return answers
  }

  test.each([
    ['a reader', ['collections.*.read']],
    [
      'a publisher of another collection',
      ['collections.*.read', 'collections.news.changeStatus', 'collections.news.publish'],
    ],
    ['someone with publish but not changeStatus', ['collections.*.read', 'collections.*.publish']],
    [
      'a publisher who may not read there',
      ['collections.news.read', 'collections.*.changeStatus', 'collections.*.publish'],
    ],
  ])('no answer to %s changes when something is scheduled', async (_, abilities) => {
    await (await takeClock(desk.db)).stopAt('2090-01-01T00:00:00Z')
    const viewer = await desk.member('Limited', abilities)
    const approved = async (title: string) =>
      desk.move(await desk.draft({ ...titled(title), collection: 'docs' }), 'approved')
    const update = await desk.move(await desk.edit(await desk.publish(await approved('Guide'))), 'approved')
    const [secret, suspended] = [await approved('Secret'), await approved('Suspended')]
    await coming('Open', SECOND)
    const before = await allSeenBy(viewer, secret.id)

    for (const page of [update, secret, suspended]) await desk.schedule(page, FIRST)
    await desk.edit(suspended)
    await takeDown(update, THIRD)
    expect(await allSeenBy(viewer, secret.id)).toEqual(before)
    expect(await getOutlook(desk.editor, { at: FIRST })).toMatchObject({ applied: 2, missing: 1 })
  })

  test('a collection that the viewer may not read has no page, though it is live', async () => {
    const page = await live('Public')
    const viewer = await desk.member('Docs reader', ['collections.docs.read'])
    for (const rest of ['', '/feed.xml', '/sitemap.xml', `?document=${page.id}`]) {
      expect(await read(at('now', rest), viewer)).not.toMatch(/news|Public/)
    }
    expect((await visit(viewer, at('now', '/news/public'))).status).toBe(404)
    await expect(getPreviewPage(viewer, page)).rejects.toMatchObject({ code: 'NOT_FOUND' })
    expect(await says(at('now'), viewer)).toContain('for you the site stays as it is now')
  })

  test('an embargo ends at the chosen time only for those who may publish', async () => {
    await live('Embargoed')
    const config = { hooks: { beforeRead: ({ now }: { now: Date }) => now >= new Date(SECOND) } }
    const total = async (ctx: Context, time: string) =>
      (await listPreviewPages(desk.configured(config, ctx), { at: time })).total
    expect([
      await total(desk.editor, FIRST),
      await total(desk.editor, SECOND),
      await total(desk.writer, SECOND),
    ]).toEqual([0, 1, 0])
  })
})

describe('the bar', () => {
  test('does not say that nothing is due when what is due is missing', async () => {
    await desk.edit(await coming('Suspended', FIRST))
    expect(await says(at(SECOND))).toMatch(/Nothing goes out before then.*1 change due by this time is missing/)
  })

  test('steps between the armed slots, and says what changes in each and what is missing', async () => {
    await coming('Launch', FIRST)
    await desk.schedule(await desk.edit(await live('Prices')), FIRST)
    await desk.edit(await coming('Suspended', SECOND))
    const manual = await comingInDocs('Manual', THIRD)

    expect(await leadsTo(`/preview/${desk.slug}`)).toBe(at(FIRST))
    const first = await read(at(FIRST, '/news?locale=de'))
    expect(attributes(first, 'href')).toEqual(
      expect.arrayContaining([at('now', '/news?locale=de#previous-slot'), at(THIRD, '/news?locale=de#next-slot')]),
    )
    expect(wordsOf(first)).toMatch(/Wed, Mar 1, 2090 9:00 AM Europe\/London.*This slot ?1 new page, 1 updated /)
    expect(wordsOf(first)).not.toContain('missing')
    expect(await says(at(SECOND))).toMatch(
      /Nothing goes out at exactly this time. It shows 2 changes.*1 change due by this time is missing/,
    )
    expect(await getOutlook(desk.editor, { at: THIRD })).toMatchObject({
      previousSlot: FIRST,
      nextSlot: null,
      slot: {
        added: 1,
        updated: 0,
        removed: 0,
        changes: [{ documentId: manual.id, collection: 'docs', title: 'Manual' }],
      },
    })

    expect(await says(at('now', '/news/prices'))).toContain('Is updated later, on Mar 1, 2090 9:00 AM')
    expect(await says(at(THIRD, '/news/launch'))).toContain('Goes live on Mar 1, 2090 9:00 AM.')
    expect(await says(at(FIRST, '/docs/manual'))).toMatch(/Goes live later, on Mar 3.*Page not found/)
    expect(await says(at(THIRD, '/news/suspended'))).toMatch(
      /needs re-confirmation, so that is left out.*Page not found/,
    )
  })

  test('tells of a takedown before it, and at the address that it empties', async () => {
    await takeDown(await live('Offer'), FIRST)
    expect(await says(at('now', '/news/offer'))).toContain('Is unpublished later, on Mar 1, 2090 9:00 AM')
    expect(await says(at(FIRST, '/news/offer'))).toMatch(/1 page unpublished.*Is unpublished on Mar 1.*Page not found/)
  })

  test('opens a document at the path that it will have', async () => {
    const page = await saveDocument(desk.editor, { ...seen(await live('Before')), path: 'after' })
    await desk.schedule(page, FIRST)
    expect(await leadsTo(at('now', `?document=${page.id}`))).toBe(at('now', '/news/before'))
    expect(await leadsTo(at(FIRST, `?document=${page.id}`))).toBe(at(FIRST, '/news/after'))
  })

  test('takes a wall time by the rules of a schedule, and keeps its zone', async () => {
    const pick = (wallTime: string, timeZone = 'America/New_York') =>
      at('now', `?${new URLSearchParams({ wallTime, timeZone })}`)
    const inNewYork = (instant: string) => at(`${instant}~America~New_York`)
    expect(await leadsTo(pick('2090-03-01T09:00', 'Europe/London'))).toBe(at(FIRST))
    expect(await leadsTo(pick('2090-03-01T04:00'))).toBe(inNewYork(FIRST))
    expect(await says(inNewYork(FIRST))).toContain('Mar 1, 2090 4:00 AM America/New York')
    expect(await says(pick('2090-03-12T02:30'))).toContain('does not exist in America/New York')
    expect(attributes(await read(pick('2090-11-05T01:30')), 'href')).toEqual(
      expect.arrayContaining(['2090-11-05T05:30:00.000Z', '2090-11-05T06:30:00.000Z'].map(inNewYork)),
    )
    for (const bad of [
      pick('2090-02-30T09:00'),
      pick('2090-03-01T09:00', 'Mars/Base'),
      at('soon'),
      at('now~Mars'),
      at('2090-03-01T09:00'),
    ]) {
      expect((await visit(desk.editor, bad)).status, bad).toBe(422)
    }
  })

  test('gives the present for a time that has passed, with what is overdue, and refuses a program', async () => {
    await arm(desk, 1, LONG_AGO)
    expect(await says(at(LONG_AGO))).toMatch(/Mar 1, 2019 9:00 AM \(Europe\/London\) has passed.*Due now ?1 new page/)
    await expect(getOutlook(desk.editor, { at: LONG_AGO })).rejects.toMatchObject({ code: 'TIME_IN_PAST' })
    await expect(getOutlook(desk.editor, { wallTime: '2090-03-01T09:00' })).rejects.toThrow('needs its zone')
    await expect(getOutlook(desk.editor, { at: FIRST, wallTime: '2090-03-01T09:00' })).rejects.toThrow('not both')
  })

  test('shows no schedule while the scheduler is turned off', async () => {
    await coming('Launch', FIRST)
    const words = await says(at(FIRST), desk.configured({ scheduledPublication: { enabled: false } }))
    expect(words).toContain('Scheduled publication is turned off')
    expect(words).not.toContain('Launch')
  })

  test('keeps a title, an address and a typed time as text', async () => {
    const markup = '"><i>'
    await desk.schedule(await desk.draft({ locales: { en: { title: markup, body: '' } } }), FIRST)
    for (const rest of [
      '',
      `/news/${encodeURIComponent(markup)}`,
      `?wallTime=${markup}&locale=${markup}`,
      '/news/%00',
    ]) {
      expect(await read(at(FIRST, rest))).not.toContain('<i>')
    }
  })
})

async function linksIn(links: string[], ctx = desk.editor) {
  await live('Links', links.map((link) => `<a href="${link}">A link</a>`).join('\n\n'))
  return attributes(/<div class="text">[^]*<\/article>/.exec(await read(at(FIRST, '/news/links'), ctx))![0], 'href')
}

test('links to the site stay in the preview, and other links stay as they are', async () => {
  const site = `/site/${desk.slug}`
  const outside = [
    '#top',
    `${site}-two/news`,
    `https://example.com${site}`,
    'mailto:a@example.com',
    '/login',
    '/news/a',
  ]
  const inside = [
    site,
    `${site}/news/a?locale=de#b`,
    `${desk.runtime.settings.url}${site}/docs/`,
    'sibling',
    `../../${desk.slug}/docs`,
  ]
  expect(await linksIn([...inside, ...outside])).toEqual([
    ...['', '/news/a?locale=de#b', '/docs', '/news/sibling', '/docs'].map((rest) => at(FIRST, rest)),
    ...outside,
  ])
})

test('a built site is previewed in the default theme, with the links that follow its content folder', async () => {
  const build = { driver: 'command', command: 'true', outputDir: 'public', releasesDir: '/srv/www' }
  const built = desk.configured({
    sites: { [desk.slug]: { url: 'https://example.com', repository: '/srv/a.git', build } },
  })
  expect(await linksIn(['/news/a/', 'https://example.com/docs/b', 'https://example.com/shop'], built)).toEqual([
    at(FIRST, '/news/a'),
    at(FIRST, '/docs/b'),
    'https://example.com/shop',
  ])
  expect(await says(at(FIRST), built)).toContain('in the default theme')
})

test('no answer may be cached or indexed, or names its address to another site', async () => {
  await coming('Launch', FIRST)
  for (const address of ['', '/news/launch', '/news/nothing', '/feed.xml']
    .map((rest) => at(FIRST, rest))
    .concat(at('next'))) {
    const response = await visit(desk.editor, address)
    expect(headersOf(response), address).toMatchObject(PRIVATE)
    expect(response.headers.has('etag')).toBe(false)
  }
  const page = await read(at(FIRST, '/news/launch'))
  expect(page).toContain('<meta name="robots" content="noindex')
  expect(page).not.toMatch(/canonical|og:title/)
})
