import { Webhook } from 'standardwebhooks'
import { describe, expect, test } from 'vitest'
import { saveDocument } from '@/lib/editing/documents/save-document'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import { LIMITS } from '@/lib/platform/limits'
import { scheduleUnpublish } from '@/lib/publishing/schedules/schedule-unpublish'
import { countWrittenAhead, takeClock } from '@/test/clock'
import { hasServer } from '@/test/database'
import { HOUR, openDesk } from '@/test/desk'
import { seen, useDesk } from '@/test/rules'
import { openSiteDesk } from '@/test/site-desk'
import { arm, LONG_AGO, last, sweepDue } from '@/test/sweep'
import { openWebhook } from '@/test/webhooks'
import { tickHere } from '@/test/workers'
import { deleteWebhook } from './delete-webhook'
import { replayDelivery } from './replay'

const desk = useDesk()
const instant = expect.stringMatching(/^\d{4}-.+\.\d{3}Z$/)

test('a publication arrives signed, and says which page went where', async () => {
  const first = await desk.publish(await desk.draft({ path: 'old' }))
  const page = await saveDocument(desk.editor, { ...seen(first), path: 'new' })
  const { ctx, receiver, secret } = await openWebhook(desk.admin)
  await desk.schedule(page)
  await desk.sweepLater(ctx)

  const bodies = receiver.requests.map(({ body, headers }) => new Webhook(secret).verify(body, headers))
  const deployment = await last(desk)
  const moved = { documentId: page.id, collection: 'news', path: 'new', previousPath: 'old', title: 'Page 1' }
  const system = { type: 'system', id: 'system', name: 'System' }
  const event = (type: string, data: object) => ({
    type,
    timestamp: instant,
    data: expect.objectContaining({ workspace: desk.slug, ...data }),
  })
  expect(bodies).toHaveLength(3)
  expect(bodies).toEqual(
    expect.arrayContaining([
      event('schedule.created', { documentId: page.id, path: 'new', publishAt: instant }),
      event('document.published', { ...moved, versionId: page.versionId, deploymentId: deployment.id, actor: system }),
      event('deployment.live', {
        deploymentId: deployment.id,
        liveAt: deployment.liveAt,
        collections: ['news'],
        pageCount: 1,
        pages: [{ ...moved, change: 'updated' }],
      }),
    ]),
  )
})

test('a webhook gets the events that it asked for, from its own workspace, and none about itself', async () => {
  const some = await openWebhook(desk.admin, { events: ['document.unpublished'] })
  const all = await openWebhook(desk.admin)
  await (await openDesk(desk.db)).draft()
  const page = await desk.publish(await desk.draft())
  await unpublishDocument(desk.editor, { documentId: page.id })
  await deleteWebhook(desk.admin, await openWebhook(desk.admin))
  await all.deliver()

  expect(some.types()).toEqual(['document.unpublished'])
  expect(all.types()).toEqual([
    ...['deployment.live', 'deployment.live', 'document.created', 'document.published', 'document.unpublished'],
    ...['webhook.created', 'webhook.deleted'],
  ])
})

test('a change that rolls back leaves no event', async () => {
  const page = await desk.draft()
  const { log } = await openWebhook(desk.admin)
  await desk.whileCommitFails('document.published', () => expect(desk.publish(page)).rejects.toThrow())
  expect(await log()).toEqual([])
})

test('a cohort is one deployment.live of bounded size, which does not wait behind its pages', async () => {
  const size = LIMITS.eventPages + 20
  await arm(desk, size, LONG_AGO)
  const { ctx, receiver } = await openWebhook(desk.admin)
  receiver.answer = ({ type }) => (type === 'deployment.live' ? 200 : null)
  tickHere(ctx)

  const live = () => receiver.requests.filter(({ type }) => type === 'deployment.live')
  await expect.poll(live).toHaveLength(1)
  expect(live()[0]!.data).toMatchObject({ pageCount: size, pages: { length: LIMITS.eventPages } })
  expect(receiver.requests.length).toBeLessThan(10)
})

test('on a built site, nobody is told that a page went up or came down until the site has followed', async () => {
  const built = await openSiteDesk(desk.db)
  const events = ['document.published', 'document.unpublished', 'deployment.live'] as const
  const { ctx, receiver, webhookId, deliver, log, types } = await openWebhook(built.admin, { events: [...events] })
  const servedThen: Record<string, number> = {}
  receiver.answer = ({ type }) => ((servedThen[type] = built.servedFiles().length), 200)

  const page = await built.publish(await built.draft())
  await desk.db.client.$executeRaw`
    CREATE TRIGGER stuck BEFORE UPDATE ON deployments FOR EACH ROW WHEN (NEW.status = 'live')
    EXECUTE FUNCTION refuse_update()`
  await sweepDue(ctx).finally(() => desk.db.client.$executeRaw`DROP TRIGGER stuck ON deployments`)
  const [held] = await log()
  expect(held).toMatchObject({ type: 'document.published', state: 'held' })
  await expect(replayDelivery(ctx, { webhookId, deliveryId: held!.id })).rejects.toMatchObject({ code: 'CONFLICT' })
  expect(types()).toEqual([])

  await built.pass(HOUR)
  await sweepDue(ctx)
  expect(types()).toEqual(['deployment.live', 'document.published'])

  await unpublishDocument(built.editor, { documentId: page.id })
  await deliver()
  expect(types()).toHaveLength(2)
  await sweepDue(ctx)
  expect(servedThen).toEqual({ 'document.published': 1, 'document.unpublished': 0, 'deployment.live': 0 })
})

test('a scheduled takedown is told once the built site has lost the page', async () => {
  const built = await openSiteDesk(desk.db)
  const { id: documentId } = await built.livePage()
  const { ctx, receiver } = await openWebhook(built.admin, { events: ['document.unpublished', 'deployment.live'] })
  const servedThen: string[][] = []
  receiver.answer = () => (servedThen.push(built.servedFiles()), 200)
  await scheduleUnpublish(built.editor, { documentId, unpublishAt: await built.fromNow(HOUR) })
  await built.pass(2 * HOUR)
  await sweepDue(ctx)

  expect(servedThen).toEqual([[], []])
  expect(receiver.requests.find(({ type }) => type === 'deployment.live')!.data).toMatchObject({
    collections: ['news'],
    pages: [{ documentId, change: 'removed' }],
  })
})

test('what waited for a built site is sent if the site is disconnected', async () => {
  const built = await openSiteDesk(desk.db)
  const page = await built.livePage()
  const { ctx, types } = await openWebhook(built.admin)
  await unpublishDocument(built.editor, { documentId: page.id })
  await sweepDue({ ...ctx, config: desk.runtime.config })
  expect(types()).toEqual(['document.unpublished'])
})

describe.skipIf(!hasServer)('with several connections', () => {
  test('three instances give 200 due pages 200 distinct event ids, each sent once', async () => {
    const { ctx, receiver, view } = await openWebhook(desk.admin, { events: ['document.published'] })
    await arm(desk, 200, LONG_AGO)
    await Promise.all([sweepDue(ctx), sweepDue(ctx), sweepDue(ctx)])

    expect(await view()).toMatchObject({ pending: 0, failed: 0 })
    expect(receiver.requests).toHaveLength(200)
    expect(new Set(receiver.requests.map(({ id }) => id)).size).toBe(200)
    expect(new Set(receiver.requests.map(({ data }) => data.documentId)).size).toBe(200)
  })

  test('a cohort that is written ahead sends nothing before it commits, and survives a webhook’s deletion', async () => {
    const slot = await desk.fromNow(HOUR)
    await arm(desk, 2, slot)
    const deleted = await openWebhook(desk.admin)
    const { ctx, deliver, types } = await openWebhook(desk.admin, { events: ['document.published'] })
    const clock = await takeClock(desk.db)
    await clock.stopAt(slot, -100)
    tickHere(ctx)
    await expect.poll(() => countWrittenAhead(desk.db)).toBe(1)

    await deleteWebhook(ctx, deleted)
    await deliver()
    expect(types()).toEqual([])
    await clock.runFrom(slot)
    await expect.poll(types).toEqual(['document.published', 'document.published'])
    expect(deleted.types()).not.toContain('document.published')
  })
})
