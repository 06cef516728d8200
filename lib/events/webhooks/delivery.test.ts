import { Webhook } from 'standardwebhooks'
import { expect, onTestFinished, test, vi } from 'vitest'
import { listAudit } from '@/lib/identity/audit/list-audit'
import { LIMITS } from '@/lib/platform/limits'
import { log as serverLog } from '@/lib/platform/log'
import { HOUR, MINUTE } from '@/test/desk'
import { startReceiver } from '@/test/receiver'
import { useDesk } from '@/test/rules'
import { arm, LONG_AGO, sweepDue } from '@/test/sweep'
import { openWebhook } from '@/test/webhooks'
import { countLive, tickHere } from '@/test/workers'
import { deleteWebhook } from './delete-webhook'
import { deliverDue } from './deliver-due'
import { claimBatch } from './outbox'
import { pruneDeliveries } from './prune-deliveries'
import { recordAttempts } from './record-attempts'
import { replayDelivery, replayFailedDeliveries } from './replay'
import { rotateWebhookSecret } from './rotate-secret'
import { TIMEOUT_SECONDS } from './send-batch'
import { testWebhook } from './test-webhook'
import { updateWebhook } from './update-webhook'

const desk = useDesk()
const DAY = 24 * HOUR

/** A webhook with one event to send. */
async function withOneEvent() {
  const webhook = await openWebhook(desk.admin, { events: ['document.created'] })
  await desk.draft()
  return webhook
}

test('an event whose receiver is down at the instant arrives later, with the same id', async () => {
  await arm(desk, 1, LONG_AGO)
  const { receiver, deliver, pass, log, view } = await openWebhook(desk.admin, { events: ['document.published'] })
  await receiver.stop()
  const stopTicker = tickHere((await openWebhook(desk.admin)).ctx)
  await expect.poll(view).toMatchObject({ health: 'failing', lastError: 'The connection was refused.', pending: 1 })
  await stopTicker()

  const [before] = await log()
  await receiver.start()
  await pass(2 * MINUTE)
  await deliver()
  expect(receiver.requests.map(({ id }) => id)).toEqual([before!.id])
  expect(await view()).toMatchObject({ health: 'ok', lastError: null, pending: 0 })
})

test('it is tried ten times over three days, first after 5 s, and can then be replayed', async () => {
  const { ctx, webhookId, receiver, deliver, pass, log, view } = await withOneEvent()
  receiver.answer = () => 500
  const waits: number[] = []
  for (await deliver(); (await view()).pending > 0; await deliver()) {
    const [{ nextAttemptAt, attempts }] = (await log()) as [Awaited<ReturnType<typeof log>>[number]]
    waits.push(Date.parse(nextAttemptAt!) - Date.parse(attempts.at(-1)!.at))
    await pass(waits.at(-1)! + 1)
  }
  expect(waits).toHaveLength(9)
  expect(Math.floor(waits[0]! / 1000)).toBe(5)
  expect(Math.round(waits.reduce((sum, wait) => sum + wait) / DAY)).toBe(3)
  expect(await view()).toMatchObject({ enabled: true, health: 'failing', failed: 1 })

  receiver.answer = () => 200
  expect(await replayFailedDeliveries(ctx, { webhookId })).toEqual({ replayed: 1 })
  await deliver()
  expect(await log()).toMatchObject([{ state: 'delivered', attempts: { length: 11 } }])
  expect(await view()).toMatchObject({ health: 'ok', failed: 0 })
  expect(new Set(receiver.requests.map(({ id, body }) => id + body)).size).toBe(1)
})

test('a delivered event can be replayed, under the same id', async () => {
  const { ctx, webhookId, receiver, deliver } = await withOneEvent()
  await deliver()
  const deliveryId = receiver.requests[0]!.id
  expect(await replayFailedDeliveries(ctx, { webhookId })).toEqual({ replayed: 0 })
  await replayDelivery(ctx, { webhookId, deliveryId })
  await deliver()
  expect(receiver.requests.map(({ id }) => id)).toEqual([deliveryId, deliveryId])
})

test('a delivery whose worker died is sent after the lease, and that worker then records nothing', async () => {
  const { ctx, webhookId, receiver, deliver, pass, log } = await withOneEvent()
  const lost = (await claimBatch(ctx, { webhookId, perPage: true }))!
  expect(await deliver()).toBeGreaterThan(0)
  expect(receiver.requests).toEqual([])

  await pass(ctx.settings.leaseSeconds * 1000)
  await deliver()
  await recordAttempts(ctx, lost, [{ ...lost.deliveries[0]!, attempt: { status: 500, error: 'Too late.', ms: 1 } }])
  expect(await log()).toMatchObject([{ state: 'delivered', attempts: [{ status: 204 }] }])
})

test('a slow answer keeps its claim past the lease, and a server that stops hands it back', async () => {
  const { ctx, receiver, deliver, log } = await withOneEvent()
  const leaseEnd = async () => (await desk.db.client.webhookDelivery.findFirstOrThrow()).dueAt!.getTime()
  receiver.answer = () => null
  const stop = new AbortController()
  const sending = deliverDue(ctx, stop.signal)
  await expect.poll(() => receiver.requests).toHaveLength(1)
  const first = await leaseEnd()
  await expect.poll(leaseEnd).toBeGreaterThan(first)
  stop.abort()
  await sending

  receiver.answer = () => 200
  await deliver()
  expect(await log()).toMatchObject([{ state: 'delivered', attempts: [{ status: 200 }] }])
})

test('a receiver that does not answer holds up neither a publication nor another webhook, and times out', async () => {
  const timers = vi.spyOn(globalThis, 'setTimeout')
  onTestFinished(() => timers.mockRestore())
  const slow = await withOneEvent()
  slow.receiver.answer = () => null
  tickHere(slow.ctx)
  await expect.poll(slow.types).toHaveLength(1)
  const timeOut = timers.mock.calls.find(([, ms]) => ms === TIMEOUT_SECONDS * 1000)![0]

  const quick = await openWebhook(desk.admin, { events: ['deployment.live'] })
  await arm(desk, 1, LONG_AGO)
  await expect.poll(quick.types).toEqual(['deployment.live'])
  expect(await countLive(desk)).toBe(1)

  timeOut()
  await expect.poll(slow.view).toMatchObject({ lastError: 'No answer came within 15 seconds.' })
})

test('a redirect is a failure, and is not followed', async () => {
  const { receiver, deliver, view } = await withOneEvent()
  receiver.answer = ({ response }) => (response.setHeader('location', `${receiver.url}/moved`), 307)
  await deliver()
  expect(receiver.requests).toHaveLength(1)
  expect((await view()).lastError).toMatch(/307 Temporary Redirect. Redirects are not followed/)
})

test('Retry-After rests the whole webhook', async () => {
  const { receiver, deliver, pass } = await withOneEvent()
  receiver.answer = ({ response }) => (response.setHeader('retry-after', '600'), 429)
  await deliver()
  await desk.draft()
  await pass(5 * MINUTE)
  await deliver()
  expect(receiver.requests).toHaveLength(1)

  receiver.answer = () => 200
  await pass(5 * MINUTE)
  await deliver()
  expect(receiver.requests).toHaveLength(3)
})

test('410 turns a webhook off, on record, and what was pending follows it to a new address', async () => {
  const { ctx, webhookId, receiver, deliver, pass, view } = await withOneEvent()
  receiver.answer = () => 410
  await deliver()
  await desk.draft()
  await pass(HOUR)
  await deliver()
  expect(receiver.requests).toHaveLength(1)
  expect(await view()).toMatchObject({ enabled: false, health: 'gone', pending: 1 })
  expect((await listAudit(ctx, { action: 'webhook.disabled' })).items).toMatchObject([{ actor: { type: 'system' } }])
  await expect(replayFailedDeliveries(ctx, { webhookId })).rejects.toMatchObject({ code: 'CONFLICT' })

  const next = await startReceiver()
  onTestFinished(next.stop)
  expect(await updateWebhook(ctx, { webhookId, url: next.url, enabled: true })).toMatchObject({ health: 'ok' })
  await deliver()
  expect(next.requests.map(({ id }) => id)).toEqual([receiver.requests[0]!.id])
})

test.each(['127.0.0.1', 'localhost'])('no connection is made to %s unless the operator allows it', async (host) => {
  const { ctx, webhookId, receiver } = await openWebhook(desk.admin)
  const lastError = async () => (await testWebhook(desk.admin, { webhookId })).attempts[0]!.error
  expect(await lastError()).toMatch(/Plain HTTP needs/)
  await updateWebhook(ctx, { webhookId, url: receiver.url.replace('http://127.0.0.1', `https://${host}`) })
  expect(await lastError()).toMatch(/private network.*PRESSTIME_ALLOW_PRIVATE_URLS/)
  expect(receiver.connections).toBe(0)
})

test('a test goes to its own webhook alone, once, with no sweep and even while it is off', async () => {
  const other = await openWebhook(desk.admin)
  const { ctx, webhookId, receiver, deliver, pass, view, types } = await openWebhook(desk.admin)
  await updateWebhook(ctx, { webhookId, enabled: false })
  const delivery = await testWebhook(ctx, { webhookId })
  expect(receiver.requests).toMatchObject([{ id: delivery.id, body: delivery.body, type: 'webhook.tested' }])

  await updateWebhook(ctx, { webhookId, enabled: true })
  receiver.answer = () => 404
  expect(await testWebhook(ctx, { webhookId })).toMatchObject({ state: 'failed', attempts: [{ status: 404 }] })
  await pass(HOUR)
  await deliver()
  expect(types()).toHaveLength(2)
  expect(other.types()).not.toContain('webhook.tested')
  expect(await view()).toMatchObject({ health: 'failing', failed: 0 })
})

test('a replaced secret still verifies for a day', async () => {
  const { ctx, webhookId, receiver, secret: former, pass } = await openWebhook(desk.admin)
  const { secret } = await rotateWebhookSecret(ctx, { webhookId })
  const verify = (key: string) =>
    new Webhook(key).verify(receiver.requests.at(-1)!.body, receiver.requests.at(-1)!.headers)
  await testWebhook(ctx, { webhookId })
  expect(verify(former)).toEqual(verify(secret))

  await pass(DAY)
  await testWebhook(ctx, { webhookId })
  expect(verify(secret)).toBeTruthy()
  expect(() => verify(former)).toThrow('No matching signature')
})

test('neither the address nor a secret reaches the log, the audit log, a list or another webhook', async () => {
  const warn = vi.spyOn(serverLog, 'warn')
  onTestFinished(() => warn.mockRestore())
  const other = await openWebhook(desk.admin)
  const { ctx, webhookId, receiver, deliver, log, view } = await withOneEvent()
  await updateWebhook(ctx, { webhookId, url: `${receiver.url}?key=private-token` })
  await rotateWebhookSecret(ctx, { webhookId })
  await receiver.stop()
  await deliver()

  expect(warn).toHaveBeenCalled()
  const told = other.receiver.requests.map(({ body }) => body)
  const shown = JSON.stringify([warn.mock.calls, await listAudit(ctx, {}), await view(), await log(), told])
  expect(shown).not.toMatch(/private-token|whsec_/)
})

test('old deliveries and those of a deleted webhook are pruned, and nothing that is still to be sent', async () => {
  const [kept, deleted] = [await withOneEvent(), await withOneEvent()]
  await kept.deliver()
  await desk.draft()
  await kept.pass((LIMITS.deliveryLogDays - 1) * DAY)
  await deleteWebhook(desk.admin, deleted)
  await pruneDeliveries(desk.runtime)
  expect(await desk.db.client.webhookDelivery.count()).toBe(3)

  await kept.pass(DAY + MINUTE)
  await sweepDue(kept.ctx)
  expect(await kept.log()).toMatchObject([{ documentTitle: 'Page 3', state: 'delivered' }])
  expect(await pruneDeliveries(desk.runtime)).toBeNull()
})
