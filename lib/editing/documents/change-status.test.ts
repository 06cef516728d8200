import { describe, expect, test } from 'vitest'
import { STATUSES, type Status } from '@/lib/content/documents/status'
import { listVersions } from '@/lib/content/documents/versions'
import { updateCollection } from '@/lib/editing/collections/update-collection'
import { listAudit } from '@/lib/identity/audit/list-audit'
import { databaseNow } from '@/lib/platform/db/clock'
import { listDeployments } from '@/lib/publishing/deployments/deployments'
import { listDeploymentPages } from '@/lib/publishing/deployments/list-deployment-pages'
import { schedulePublish } from '@/lib/publishing/schedules/schedule-publish'
import { openHostedSite } from '@/lib/reading/site/hosted-site'
import { listPageRefs } from '@/lib/reading/site/list-pages'
import { hasServer } from '@/test/database'
import { seen, useDesk } from '@/test/rules'
import { sweepDue } from '@/test/sweep'
import { deleteDocument } from './delete-document'
import { saveDocument } from './save-document'
import { unpublishDocument } from './unpublish-document'

const desk = useDesk()

type Page = { id: string; versionId: string }

const unpublish = ({ id }: Page) => unpublishDocument(desk.editor, { documentId: id })
const history = async ({ id }: Page) =>
  (await listVersions(desk.viewer, { documentId: id })).items.map(({ status }) => status).reverse()

test.each<[Status, Status[]]>([
  ['draft', []],
  ['in_review', []],
  ['approved', []],
  ['published', ['draft', 'in_review', 'approved', 'published']],
  ['archived', ['in_review', 'approved', 'published']],
])('a version that is %s moves to any status but %j', async (from, refused) => {
  for (const to of STATUSES) {
    const page = await desk.move(await desk.draft(), from)
    if (refused.includes(to)) await desk.expectRefusal(() => desk.move(page, to), 'INVALID_TRANSITION')
    else if (to === from) await desk.expectNoChange(() => desk.move(page, to))
    else expect(await desk.move(page, to)).toMatchObject({ status: to, versionId: page.versionId })
  }
})

test('no status is given to a version that the caller has not seen', async () => {
  const page = await desk.draft()
  await desk.edit(page)
  for (const status of STATUSES) await desk.expectRefusal(() => desk.move(page, status), 'STALE_VERSION')
})

test.each([
  ['draft', ['draft', 'in_review', 'approved']],
  ['in_review', ['in_review', 'approved']],
  ['approved', ['approved']],
  [null, []],
] as const)('with publishFrom %s, only %j may be scheduled or published', async (publishFrom, allowed) => {
  await updateCollection(desk.admin, { collection: 'news', publishFrom })
  for (const status of ['draft', 'in_review', 'approved'] as const) {
    const page = await desk.move(await desk.draft(), status)
    for (const command of [() => desk.schedule(page), () => desk.publish(page)]) {
      if (allowed.some((each) => each === status)) await command()
      else await desk.expectRefusal(command, 'INVALID_TRANSITION')
    }
  }
})

test('publishing archives the live version and serves the new one in all of its locales', async () => {
  const first = await desk.publish(await desk.draft())
  const locales = { en: { title: 'Second', body: '' }, de: { title: 'Zweite', body: '' } }
  const second = await desk.publish(await saveDocument(desk.writer, { ...seen(first), locales, path: 'moved' }))
  expect(await history(first)).toEqual(['archived', 'published'])
  expect([await desk.served(second, 'en'), await desk.served(second, 'de'), await desk.served(first)]).toMatchObject([
    { title: 'Second' },
    { title: 'Zweite' },
    undefined,
  ])
})

test("a list in one locale follows the live version's locales, however their tags are written", async () => {
  const editor = { ...desk.editor, workspace: { ...desk.editor.workspace, locales: ['en', 'de', 'pt-BR'] } }
  const text = { title: 'Title', body: '' }
  const totals = async () => {
    const site = await openHostedSite(desk.runtime, desk.slug)
    return Promise.all(
      ['en', 'de', 'PT-br'].map(async (locale) => (await listPageRefs(site, 'news', { locale })).total),
    )
  }
  const page = await desk.publish(await desk.draft({ locales: { en: text, de: text } }))
  await desk.schedule(await saveDocument(editor, { ...seen(page), locales: { en: text, 'pt-BR': text } }))
  expect(await totals()).toEqual([1, 1, 0])
  await desk.sweepLater()
  expect(await totals()).toEqual([1, 0, 1])
})

test('a refused publish now leaves the schedule untouched', async () => {
  const first = await desk.draft()
  const page = await desk.edit(first)
  await desk.schedule(page)
  await desk.expectRefusal(() => desk.publish(first), 'STALE_VERSION')
  await desk.expectRefusal(() => desk.publish(page, desk.writer), 'FORBIDDEN')
  expect(await desk.sweepLater()).toEqual({ published: 1, failed: 0 })
})

test.skipIf(!hasServer)('publishing by hand while the sweep does the same publishes once', async () => {
  for (const page of await desk.drafts(5)) {
    await schedulePublish(desk.editor, { ...seen(page), publishAt: '2020-01-01T00:00:00Z', backdate: true })
    await Promise.allSettled([desk.publish(page), sweepDue(desk.runtime), desk.publish(page)])
    expect((await desk.actions(page)).filter((action) => action === 'document.published')).toHaveLength(1)
  }
})

describe('coming down', () => {
  test('an unpublished page is a draft again, and a newer version keeps its status', async () => {
    const page = await desk.publish(await desk.draft())
    expect(await unpublish(page)).toMatchObject({ status: 'draft', liveVersionId: null, versionId: page.versionId })
    expect(await desk.served(page)).toBeUndefined()
    await desk.expectRefusal(() => unpublish(page), 'INVALID_TRANSITION')

    await desk.move(await desk.edit(await desk.publish(page)), 'approved')
    await unpublish(page)
    expect(await history(page)).toEqual(['archived', 'approved'])
  })

  test('archiving a newer draft takes the live page down too', async () => {
    const page = await desk.move(await desk.edit(await desk.publish(await desk.draft())), 'archived')
    expect(await desk.served(page)).toBeUndefined()
    expect(await history(page)).toEqual(['archived', 'archived'])
  })

  test('a deleted page is gone for good, and history keeps its name', async () => {
    const page = await desk.publish(await desk.edit(await desk.publish(await desk.draft())))
    await deleteDocument(desk.admin, { documentId: page.id })
    expect(await desk.served(page)).toBeUndefined()
    await desk.expectRefusal(() => desk.reload(page), 'NOT_FOUND')
    expect(await desk.db.client.versionLocale.count()).toBe(0)

    const { items } = await listDeployments(desk.viewer, {})
    expect(items).toMatchObject([
      { status: 'live', badge: 'Removal', pageCount: 1, initiator: { name: 'Admin' }, titles: ['Edited'] },
      { status: 'live', badge: 'Pages', pageCount: 1, initiator: { name: 'Editor' }, titles: ['Edited'] },
      { status: 'live', badge: 'Pages', pageCount: 1, initiator: { name: 'Editor' }, titles: ['Page 1'] },
    ])
    const pages = await Promise.all(items.map(({ id }) => listDeploymentPages(desk.viewer, { deploymentId: id })))
    expect(pages.flatMap((each) => each.items)).toMatchObject(
      ['removed', 'updated', 'added'].map((change) => ({ change, deleted: true })),
    )
    expect((await listAudit(desk.editor, { documentId: page.id, limit: 2 })).items).toMatchObject([
      { action: 'document.deleted', documentTitle: 'Edited', actor: { name: 'Admin' } },
      { action: 'document.unpublished', documentTitle: 'Edited', actor: { name: 'Admin' } },
    ])
  })
})

describe("a page's dates", () => {
  const [OLD, OLDER] = ['2019-05-01T08:00:00.000Z', '2018-01-01T00:00:00.000Z']
  const now = async () => (await databaseNow(desk.db.client)).toISOString()

  async function backdate(page: Page, publishAt: string) {
    await schedulePublish(desk.editor, { ...seen(page), publishAt, backdate: true })
    await sweepDue(desk.runtime)
    return desk.reload(page)
  }

  test('start at the planned time, however late the sweep is', async () => {
    const page = await desk.draft()
    await desk.schedule(page)
    await desk.pass(86_400_000)
    const { publishAt } = await desk.scheduleOf(page)
    await sweepDue(desk.runtime)
    expect(await desk.reload(page)).toMatchObject({ publishedAt: publishAt, updatedAt: publishAt })
  })

  test('start at the present when it is published by hand, whatever was scheduled', async () => {
    const page = await desk.draft()
    await schedulePublish(desk.editor, { ...seen(page), publishAt: OLD, backdate: true })
    const times = [await now(), (await desk.publish(page)).publishedAt, await now()]
    expect(times).toEqual(times.toSorted())
  })

  test('keep the first publication through updates and a spell off the site', async () => {
    const first = await backdate(await desk.draft(), OLD)
    const started = await now()
    const byHand = await desk.publish(await desk.edit(first))
    await desk.schedule(await desk.edit(byHand))
    await desk.sweepLater()
    const bySchedule = await desk.reload(first)
    const returned = await desk.publish(await unpublish(first))

    expect([first, byHand, bySchedule, returned]).toMatchObject(Array(4).fill({ publishedAt: OLD }))
    expect(bySchedule.liveVersionId).not.toBe(byHand.liveVersionId)
    expect(bySchedule.updatedAt! > OLD).toBe(true)
    const times = [first.updatedAt, started, byHand.updatedAt, returned.updatedAt]
    expect(times).toEqual(times.toSorted())
  })

  test('move when a later publication is back-dated, even one that was suspended and confirmed', async () => {
    const second = await backdate(await desk.edit(await desk.publish(await desk.draft())), OLD)
    expect(second.publishedAt).toBe(OLD)
    const third = await desk.edit(second)
    await schedulePublish(desk.editor, { ...seen(third), publishAt: OLDER, backdate: true })
    await desk.confirm(await desk.edit(third))
    await sweepDue(desk.runtime)
    expect((await desk.reload(third)).publishedAt).toBe(OLDER)
  })

  test('stay when backdate is said of a coming instant', async () => {
    const page = await desk.edit(await backdate(await desk.draft(), OLD))
    await schedulePublish(desk.editor, { ...seen(page), publishAt: await desk.fromNow(3_600_000), backdate: true })
    await desk.sweepLater()
    expect(await desk.reload(page)).toMatchObject({ liveVersionId: page.versionId, publishedAt: OLD })
  })
})
