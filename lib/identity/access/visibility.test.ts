import { beforeEach, expect, test } from 'vitest'
import type { DocumentView } from '@/lib/content/documents/document-view'
import { listDocuments } from '@/lib/content/documents/list-documents'
import { listAudit } from '@/lib/identity/audit/list-audit'
import type { StatusChangeEvent } from '@/lib/platform/config/config'
import { getDeployment, listDeployments } from '@/lib/publishing/deployments/deployments'
import { listDeploymentPages } from '@/lib/publishing/deployments/list-deployment-pages'
import { retryDeployment } from '@/lib/publishing/deployments/retry'
import { listSchedules } from '@/lib/publishing/schedules/list-schedules'
import { listSlots } from '@/lib/publishing/schedules/list-slots'
import { countWaiting } from '@/lib/publishing/schedules/summarize-queue'
import { HOUR, openDesk } from '@/test/desk'
import { useDesk } from '@/test/rules'
import type { Context } from './context'

const desk = useDesk()

const holding = (...abilities: string[]): Context => ({
  ...desk.editor,
  abilities: ['audit.read', ...abilities.map((ability) => `collections.${ability}`)],
})
const newsEditor = () => holding('*.read', '*.changeStatus', 'news.publish')

/** One slot with a page in each collection. */
let news: DocumentView, docs: DocumentView, publishAt: string

beforeEach(async () => {
  news = await desk.draft({ locales: { en: { title: 'Open', body: '' } } })
  docs = await desk.draft({ collection: 'docs', path: 'secret', locales: { en: { title: 'Secret', body: '' } } })
  publishAt = await desk.fromNow(HOUR)
  await desk.schedule(news, publishAt)
  await desk.schedule(await desk.move(docs, 'approved'), publishAt)
})

async function failSlot() {
  const beforeStatusChange = ({ path }: StatusChangeEvent) => Promise.reject(new Error(`No ${path} yet.`))
  await desk.sweepLater(desk.configured({ hooks: { beforeStatusChange } }))
  return { deploymentId: (await desk.scheduleOf(news)).deploymentId! }
}

async function slotsSeenBy(ctx: Context) {
  const audit = await listAudit({ ...ctx, abilities: [...ctx.abilities, 'audit.read'] }, {})
  return {
    schedules: await listSchedules(ctx, {}),
    slots: await listSlots(ctx),
    waiting: await countWaiting(ctx),
    filtered: await listDocuments(ctx, { status: 'scheduled' }),
    marked: (await listDocuments(ctx, {})).items.filter(({ schedule }) => schedule),
    deployments: await listDeployments(ctx, {}),
    audit: audit.items.filter(({ action }) => /^(schedule|deployment)\./.test(action)),
    uncounted: audit.total - audit.items.length,
  }
}

test('nothing tells of a pending slot without both abilities on one collection, or across workspaces', async () => {
  const deployment = await failSlot()
  await retryDeployment(desk.editor, deployment)
  const none = { items: [], total: 0, nextCursor: null }
  const lists = { schedules: none, slots: none, filtered: none, deployments: none }

  for (const ctx of [
    desk.viewer,
    desk.writer,
    holding('*.read', '*.publish'),
    holding('*.read', 'news.publish', 'docs.changeStatus'),
    (await openDesk(desk.db)).admin,
  ]) {
    expect(await slotsSeenBy(ctx)).toEqual({ ...lists, waiting: 0, marked: [], audit: [], uncounted: 0 })
    for (const operation of [getDeployment, listDeploymentPages, retryDeployment]) {
      await desk.expectRefusal(() => operation(ctx, deployment), 'NOT_FOUND')
    }
  }
})

test('someone who publishes in one collection sees its part of a slot, and no trace of the rest', async () => {
  const deployment = await failSlot()
  const seen = { ...(await slotsSeenBy(newsEditor())), pages: await listDeploymentPages(newsEditor(), deployment) }
  expect(seen).toMatchObject({
    schedules: { total: 1, items: [{ documentId: news.id }] },
    slots: { total: 1, items: [{ pageCount: 1, pages: [{ title: 'Open' }] }] },
    waiting: 1,
    filtered: { total: 1, items: [{ id: news.id }] },
    marked: [{ id: news.id }],
    deployments: { total: 1, items: [{ status: 'failed', pageCount: 1, titles: ['Open'] }] },
    pages: { total: 1, items: [{ documentId: news.id, change: 'pending' }] },
  })
  expect(JSON.stringify(seen)).not.toMatch(new RegExp(`secret|${docs.id}`, 'i'))
  expect(await slotsSeenBy(desk.editor)).toMatchObject({ waiting: 2, deployments: { items: [{ pageCount: 2 }] } })
})

test('no filter reaches past what the viewer may see', async () => {
  for (const filter of [{ collection: 'docs' }, { q: 'secret' }]) {
    expect((await listSchedules(desk.editor, filter)).total).toBe(1)
    expect((await listSchedules(newsEditor(), filter)).total).toBe(0)
    expect((await listDocuments(holding('news.read'), filter)).total).toBe(0)
  }
  expect((await listSchedules(newsEditor(), { publishAt, authorizer: desk.editor.actor.id })).total).toBe(1)
  expect((await listAudit(newsEditor(), { documentId: docs.id, action: 'schedule.created' })).total).toBe(0)
  expect((await listAudit((await openDesk(desk.db)).admin, { documentId: docs.id })).total).toBe(0)
})

test('a Writer is told that a page is scheduled but not when, and a Viewer is told nothing', async () => {
  expect(await desk.reload(news)).toMatchObject({ scheduled: true, schedule: { state: 'armed', publishAt } })
  expect(await desk.reload(news, desk.viewer)).toMatchObject({ scheduled: false, schedule: null })
  for (const view of [await desk.reload(news, desk.writer), await desk.edit(news)]) {
    expect(view).toMatchObject({ scheduled: true, schedule: null })
    expect(JSON.stringify(view)).not.toContain(publishAt)
  }
})

test('once a slot is live, history shows each reader the pages that they may read', async () => {
  await desk.sweepLater()
  const reader = holding('news.read')
  const { items } = await listDeployments(reader, {})
  expect(items).toMatchObject([{ status: 'live', pageCount: 1, titles: ['Open'], initiator: { name: 'System' } }])
  const deployment = { deploymentId: items[0]!.id }
  const seen = [await listDeploymentPages(reader, deployment), await listAudit(reader, {})]
  expect(JSON.stringify(seen)).not.toMatch(new RegExp(`secret|${docs.id}`, 'i'))

  expect(await getDeployment(desk.viewer, deployment)).toMatchObject({ pageCount: 2 })
  expect((await listDeployments(holding(), {})).total).toBe(0)
  await desk.expectRefusal(() => retryDeployment(desk.viewer, deployment), 'FORBIDDEN')
  await desk.expectRefusal(() => retryDeployment(desk.editor, deployment), 'INVALID_TRANSITION')
})
