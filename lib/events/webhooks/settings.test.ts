import { expect, test } from 'vitest'
import { createToken } from '@/lib/identity/accounts/create-token'
import { listAudit } from '@/lib/identity/audit/list-audit'
import { plainText } from '@/lib/identity/audit/sentence-parts'
import { auditSentence } from '@/lib/identity/audit/sentences'
import { LIMITS } from '@/lib/platform/limits'
import { parseInput } from '@/lib/platform/parse'
import { HOUR } from '@/test/desk'
import { readInPairs, useDesk } from '@/test/rules'
import { allowed, openWebhook } from '@/test/webhooks'
import { createWebhook, createWebhookSchema } from './create-webhook'
import { deleteWebhook } from './delete-webhook'
import { browseDeliveries, getDelivery, listDeliveries } from './list-deliveries'
import { getWebhook, listWebhooks } from './list-webhooks'
import { replayDelivery, replayFailedDeliveries } from './replay'
import { rotateWebhookSecret } from './rotate-secret'
import { testWebhook } from './test-webhook'
import { updateWebhook } from './update-webhook'

const desk = useDesk()

test('only someone who sees everything can direct or read events, and any manager can stop them', async () => {
  const { ctx, webhookId, receiver } = await openWebhook(desk.admin)
  const one = { webhookId, deliveryId: (await testWebhook(ctx, { webhookId })).id }
  const manager = allowed(await desk.member('Manager', ['workspace.manage', 'audit.read', 'collections.*.read']))
  const editor = allowed(desk.editor)

  for (const by of [manager, editor]) {
    for (const refused of [
      () => createWebhook(by, { url: receiver.url }),
      () => updateWebhook(by, { webhookId, url: receiver.url }),
      () => updateWebhook(by, { webhookId, events: null }),
      () => updateWebhook(by, { webhookId, enabled: true }),
      ...[
        rotateWebhookSecret,
        testWebhook,
        replayFailedDeliveries,
        replayDelivery,
        getDelivery,
        listDeliveries,
        browseDeliveries,
      ].map((operation) => () => operation(by, one)),
    ]) {
      await desk.expectRefusal(refused, 'FORBIDDEN', by === manager ? /collections\.\*\.publish/ : /may not manage/)
    }
  }
  for (const operation of [listWebhooks, getWebhook, updateWebhook, deleteWebhook]) {
    await desk.expectRefusal(() => operation(editor, one), 'FORBIDDEN')
  }
  expect(await updateWebhook(manager, { webhookId, enabled: false })).toMatchObject({ health: 'off' })
  await deleteWebhook(manager, { webhookId })
  expect(await listWebhooks(manager)).toEqual([])
})

test('a token that expires cannot leave a webhook behind', async () => {
  const { ctx, receiver } = await openWebhook(desk.admin)
  const { id } = await createToken(ctx, {
    name: 'T',
    abilities: [...ctx.abilities],
    expiresAt: await desk.fromNow(HOUR),
  })
  const token = { ...ctx, actor: { ...ctx.actor, type: 'token' as const, id } }
  await desk.expectRefusal(() => createWebhook(token, { url: receiver.url }), 'FORBIDDEN', /outlast/)
})

test.each([
  [{ url: 'example.com/hook' }, /url: .*https/],
  [{ url: 'ftp://example.com' }, /url: .*https/],
  [{ url: 'http://example.com' }, /PRESSTIME_ALLOW_PRIVATE_URLS/],
  [{ url: 'https://me:pass@example.com' }, /password out of the address/],
  [{ url: 'https://example.com', events: [] }, /events: Give at least one/],
  [{ url: 'https://example.com', events: ['page.live'] }, /events.0: Use the name of an event/],
])('%o is refused with the reason', async (input, message) => {
  const create = async () => createWebhook(desk.admin, parseInput(createWebhookSchema, input))
  await desk.expectRefusal(create, 'VALIDATION', message)
})

test('a workspace has a limited number, however many are asked for at once', async () => {
  const { ctx, receiver } = await openWebhook(desk.admin)
  const asked = Array.from({ length: LIMITS.webhooks }, () => createWebhook(ctx, { url: receiver.url }))
  const refused = (await Promise.allSettled(asked)).filter(({ status }) => status === 'rejected')
  expect(refused).toMatchObject([{ reason: { code: 'TOO_LARGE' } }])
})

test('the log pages newest first, by state, and knows only its own ids', async () => {
  const other = await openWebhook(desk.admin, { events: ['document.created'] })
  const { ctx, webhookId, deliver } = await openWebhook(desk.admin)
  await desk.drafts(2)
  await deliver()
  await desk.drafts(3)

  const titles = async (state?: 'pending' | 'delivered') =>
    (await readInPairs((paging) => listDeliveries(ctx, { webhookId, state, ...paging }))).map(
      (each) => each.documentTitle,
    )
  expect(await titles()).toEqual(['Page 5', 'Page 4', 'Page 3', 'Page 2', 'Page 1'])
  expect(await titles('pending')).toHaveLength(3)
  expect(await titles('delivered')).toHaveLength(2)
  const deliveryId = (await other.log())[0]!.id
  await desk.expectRefusal(() => getDelivery(ctx, { webhookId, deliveryId }), 'NOT_FOUND')
})

test('each change reads as a sentence, and one that changes nothing is not recorded', async () => {
  const { ctx, webhookId, receiver } = await openWebhook(desk.admin, { name: 'Purge', events: ['deployment.live'] })
  await updateWebhook(ctx, { webhookId, name: 'Purge', url: receiver.url, enabled: true })
  await updateWebhook(ctx, { webhookId, name: 'Cache', events: null, enabled: false })
  await updateWebhook(ctx, { webhookId, enabled: true })
  await replayDelivery(ctx, { webhookId, deliveryId: (await testWebhook(ctx, { webhookId })).id })
  await deleteWebhook(ctx, { webhookId })

  const rows = (await listAudit(ctx, {})).items.filter(({ action }) => action.startsWith('webhook.')).reverse()
  const words = rows
    .map((row) => auditSentence(row, 'UTC'))
    .map(({ parts, note }) => plainText([...parts, '. ', ...note]))
  expect(words.map((each) => each.trim())).toEqual([
    `Admin created the webhook Purge. It sends to ${new URL(receiver.url).origin}.`,
    'Admin changed the webhook Cache. It was called Purge. It now sends every event.',
    'Admin turned off the webhook Cache.',
    'Admin turned on the webhook Cache.',
    'Admin sent a test to the webhook Cache.',
    'Admin replayed an event to the webhook Cache.',
    'Admin deleted the webhook Cache.',
  ])
})
