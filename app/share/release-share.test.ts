import { beforeEach, expect, test } from 'vitest'
import { uploadImage } from '@/lib/content/images/upload-image'
import type { Context } from '@/lib/identity/access/context'
import { listAudit } from '@/lib/identity/audit/list-audit'
import { plainText } from '@/lib/identity/audit/sentence-parts'
import { auditSentence } from '@/lib/identity/audit/sentences'
import { assignRole } from '@/lib/identity/team/change-members'
import { addReleaseItems } from '@/lib/publishing/releases/add-items'
import { deleteRelease } from '@/lib/publishing/releases/delete-release'
import { scheduleUnpublish } from '@/lib/publishing/schedules/schedule-unpublish'
import { createReleaseShareLink, createShareLink } from '@/lib/reading/preview/create-share-link'
import { listReleaseShareLinks } from '@/lib/reading/preview/list-share-links'
import { revokeReleaseShareLink } from '@/lib/reading/preview/revoke-share-link'
import { serve } from '@/test/api'
import { takeClock } from '@/test/clock'
import { PNG } from '@/test/png'
import { attributes, headersOf, PRIVATE, visitShared as get, wordsOf } from '@/test/preview'
import { releasesOn } from '@/test/releases'
import { useDesk } from '@/test/rules'

const desk = useDesk()
const releases = releasesOn(desk)
beforeEach(() => serve(desk.runtime))

const [FIRST, SECOND] = ['2090-01-02T09:00:00.000Z', '2090-01-03T09:00:00.000Z']

const draft = (title: string, body = 'Text.', more = {}) =>
  desk.draft({ path: title.toLowerCase(), locales: { en: { title, body } }, ...more })
const live = async (title: string, body?: string) => desk.publish(await draft(title, body))
const upload = () => uploadImage(desk.editor, { collection: 'news', data: PNG })
const statusOf = async (address: string) => (await get(address)).status
const says = async (address: string) => wordsOf(await (await get(address)).text())

async function share({ id }: { id: string }, by: Context = desk.editor) {
  const link = await createReleaseShareLink(by, { releaseId: id })
  return { ...link, root: new URL(link.url).pathname }
}

/** All that a visitor reaches from a link, and at some addresses below it that they might guess. */
async function crawl(root: string, guesses: string[] = []) {
  const answers = new Map(['', ...guesses].map((rest) => [rest, '']))
  for (const rest of answers.keys()) {
    const response = await get(root + rest)
    expect(headersOf(response), rest).toMatchObject(PRIVATE)
    const text = rest.startsWith('/images/') ? '' : await response.text()
    answers.set(rest, `${response.status} ${response.headers.get('location') ?? text}`)
    for (const link of [...attributes(text, 'href'), ...attributes(text, 'src')]) {
      if (link.startsWith(root) && !answers.has(link.slice(root.length))) answers.set(link.slice(root.length), '')
    }
  }
  return Object.fromEntries(answers)
}

test('one link leads to a release’s pages, the index and their images, and follows its edits', async () => {
  const [lead, inText] = [await upload(), await upload()]
  const [prices, old] = [await live('Prices'), await live('Old'), await live('Stays')]
  const launch = await draft('Launch', `![](${inText.url}) [Prices](prices)`, { leadImage: lead.url })
  const release = await releases.create('<Spring>', launch)
  await releases.takeDown(release, old)
  const { root } = await share(release)
  await releases.write(prices, release, 'Cheaper.', desk.writer)

  const site = await crawl(root, ['/site/news/old'])
  expect(wordsOf(site['']!)).toMatch(/&lt;Spring&gt;.*Prices \(updated\) ?Old \(unpublished\) ?Launch \(new\)/)
  expect(wordsOf(site['/site']!)).toMatch(/Launch.*Stays.*Prices/)
  expect(site['/site']).toContain(`src="${root}/images/${lead.id}"`)
  expect(site['/site/news/launch']).toContain(`href="${root}/site/news/prices"`)
  expect(site).toMatchObject({
    '/site/news/prices': expect.stringContaining('Cheaper.'),
    '/site/news/old': expect.stringMatching(/^404/),
    '/site/feed.xml': `307 /site/${desk.slug}/feed.xml`,
    [`/images/${lead.id}`]: '200 ',
    [`/images/${inText.id}`]: '200 ',
  })
})

test('it pages through a release of any size', async () => {
  const release = await releases.create('Large')
  const { root } = await share(release)
  expect(await says(root)).toContain('no changes to show yet')
  await addReleaseItems(desk.editor, { releaseId: release.id, ids: (await desk.drafts(51)).map(({ id }) => id) })
  for (const start of [root, `${root}/site`]) {
    const pages = new Set<string>()
    for (let next: string | undefined = start; next;) {
      const links = attributes(await (await get(next)).text(), 'href')
      for (const link of links) if (link.includes('/news/')) pages.add(link)
      next = links.find((link) => link.includes('cursor=') && !link.includes('locale=') && link !== next)
    }
    expect(pages.size, start).toBe(51)
  }
})

test('nothing that it shows depends on a time, another schedule, a draft or what beforeRead hides now', async () => {
  await (await takeClock(desk.db)).stopAt('2090-01-01T00:00:00Z')
  const beforeRead = ({ now, path }: { now: Date; path: string }) =>
    !path.startsWith('embargo') || now >= new Date(FIRST)
  serve({ ...desk.runtime, config: desk.configured({ hooks: { beforeRead } }).config })
  const image = await upload()
  const secret = `Secret ![](${image.url})`
  const [stays, launch, earlier] = [
    await live('Stays'),
    await draft('Launch', '[Earlier](earlier)'),
    await draft('Earlier', secret),
  ]
  const release = await releases.create('Spring', launch, await draft('Embargoed', secret))
  await live('Embargo-live', secret)
  await releases.takeDown(release, await live('Embargo-leaves', secret))
  await releases.takeDown(release, earlier)
  const { root } = await share(release)
  const guesses = [
    `/images/${image.id}`,
    '/site/docs',
    '/site/sitemap.xml',
    '/site/news/embargoed',
    '/site/news/embargo-live',
  ]
  const before = await crawl(root, guesses)
  expect(JSON.stringify(Object.values(before))).not.toMatch(/Secret|Embargo/)
  expect(before[`/images/${image.id}`]).toMatch(/^404/)

  const other = await releases.create('Other', earlier)
  await releases.write(stays, other, secret)
  await releases.schedule(other, FIRST)
  await desk.schedule(await desk.move(await draft('Manual', secret, { collection: 'docs' }), 'approved'), FIRST)
  await scheduleUnpublish(desk.editor, { documentId: stays.id, unpublishAt: SECOND })
  await releases.schedule(release, SECOND)
  await desk.edit(launch, secret)
  expect(await crawl(root, guesses)).toEqual(before)
})

test('it leaves out what its maker may not share, and stops when that is everything', async () => {
  const inNews = ['read', 'changeStatus', 'publish'].map((verb) => `collections.news.${verb}`)
  const maker = await desk.member('News', inNews)
  const release = await releases.create('Spring', await draft('Launch'))
  const { root, id: linkId } = await share(release, maker)
  const image = await upload()
  await releases.pin(release, await draft('Manual', `![](${image.url})`, { collection: 'docs' }))
  const site = await crawl(root, ['/site/docs/manual', `/images/${image.id}`])
  expect(JSON.stringify(Object.values(site))).not.toMatch(/Manual|Docs/)
  expect([site['/site/news/launch'], site[`/images/${image.id}`]]).toEqual([expect.stringMatching(/^200/), '404 '])
  await desk.expectRefusal(() => share(release, maker), 'FORBIDDEN')
  await desk.expectRefusal(() => share(release, desk.writer), 'FORBIDDEN')

  const working = async () => (await listReleaseShareLinks(desk.editor, { releaseId: release.id }))[0]!.working
  const become = async (name: string) => {
    const { id: roleId } = await desk.db.client.role.findFirstOrThrow({ where: { name } })
    await assignRole(desk.admin, { memberId: maker.actor.id, roleId })
    return [await statusOf(root), await statusOf(`${root}/site/news/launch`), await working()]
  }
  expect(await become('Writer')).toEqual([404, 404, false])
  expect(await become('News')).toEqual([200, 200, true])
  await revokeReleaseShareLink(maker, { releaseId: release.id, linkId })
  expect(await statusOf(`${root}/site`)).toBe(404)
  const [revoked] = (await listAudit(desk.admin, { limit: 1 })).items
  expect(plainText(auditSentence(revoked!, 'UTC').parts)).toMatch(/revoked a link to the release .?Spring/)
})

test('it ends when it expires or its release is deleted, and leads to the live site once that is out', async () => {
  const page = await draft('Launch')
  const [release, dropped] = [await releases.create('Spring', page), await releases.create('Dropped')]
  const [expiring, kept, lost] = [await share(release), await share(release), await share(dropped)]
  await desk.db.client.$executeRaw`UPDATE share_links SET expires_at = utc_now() WHERE id = ${expiring.id}::uuid`
  await desk.expectRefusal(
    () => revokeReleaseShareLink(desk.editor, { releaseId: dropped.id, linkId: kept.id }),
    'NOT_FOUND',
  )
  await deleteRelease(desk.editor, { releaseId: dropped.id })
  const { url } = await createShareLink(desk.editor, { documentId: page.id, versionId: page.versionId })
  expect([await statusOf(`${expiring.root}/site`), await statusOf(lost.root), await statusOf(`${url}/site`)]).toEqual([
    410, 404, 404,
  ])

  await releases.publish(release)
  const html = await (await get(`${kept.root}/site/news/launch`)).text()
  expect(wordsOf(html)).toContain('This release has gone out')
  expect(attributes(html, 'href')).toContain(`/site/${desk.slug}/news/launch`)
  await desk.expectRefusal(() => share(release), 'INVALID_TRANSITION', /has gone out/)
})
