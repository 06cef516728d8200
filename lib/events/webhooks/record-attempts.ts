import { recordEvent } from '@/lib/identity/audit/record'
import { iso, jsonb, sql } from '@/lib/platform/db/sql'
import { log } from '@/lib/platform/log'
import type { Runtime } from '@/lib/platform/runtime'
import { SYSTEM } from '@/lib/platform/system-actor'
import { auditDetailsOf } from './find-webhook'
import { isStillClaimed, type Batch, type Delivery } from './outbox'
import type { Attempt } from './send-request'

export type Attempted = Delivery & { attempt: Attempt }

const [MINUTE, HOUR] = [60, 3_600]

/** Ten attempts, over three days. */
const RETRY_SECONDS = [5, MINUTE, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 6 * HOUR, 15 * HOUR, 24 * HOUR, 24 * HOUR]

/** Spreads out the retries of events that failed together. */
const JITTER = 0.1

const GONE = 410

/** Writes attempts into the delivery log, and updates their webhook's health. */
export async function recordAttempts(runtime: Runtime, batch: Batch, attempted: Attempted[]): Promise<void> {
  const { webhook } = batch
  const outcomes = attempted.map(outcomeOf)
  const failure = attempted.find(({ attempt }) => attempt.error)?.attempt.error ?? null
  const anyDelivered = attempted.some(({ attempt }) => !attempt.error)
  const restMs = Math.max(...attempted.map(({ attempt }) => attempt.retryAfterMs ?? 0))

  await runtime.db.sweep.$executeRaw`
    UPDATE webhook_deliveries d SET claim = NULL, attempts = attempts + 1, state = o.state,
      due_at = now + o."retryInMs" * interval '1 ms', ended_at = CASE WHEN o.state <> 'pending' THEN now END,
      log = jsonb_path_query_array(log || (o.entry || jsonb_build_object('at', ${iso(sql`now`)})), '$[last - 19 to last]')
    FROM utc_now() now,
      jsonb_to_recordset(${jsonb(outcomes)}) o(id bigint, state delivery_state, "retryInMs" float8, entry jsonb)
    WHERE ${isStillClaimed('d', batch, attempted)} AND d.event_id = o.id`

  // The `url` is matched, since an attempt at an address that was replaced meanwhile says nothing of the new one.
  const health = anyDelivered
    ? sql`last_delivered_at = now, failing_since = NULL, last_error = NULL`
    : sql`failing_since = coalesce(failing_since, now), last_error = ${failure}`
  await runtime.db.sweep.$executeRaw`
    UPDATE webhooks SET ${health}, rest_until = greatest(rest_until, now + ${restMs || null}::float8 * interval '1 ms')
    FROM utc_now() now WHERE id = ${webhook.id}::uuid AND url = ${webhook.url}`

  if (failure) {
    const givenUp = outcomes.filter(({ state }) => state === 'failed').length
    log.warn({ webhookId: webhook.id, reason: failure, givenUp }, 'webhook not delivered')
  }
  if (attempted.some(({ attempt }) => attempt.status === GONE)) await turnOff(runtime, webhook)
}

function outcomeOf({ event, attempts, isTest, attempt }: Attempted): {
  id: string
  state: 'delivered' | 'pending' | 'failed'
  retryInMs?: number
  entry: Attempt
} {
  const { retryAfterMs = 0, ...entry } = attempt
  const seconds = isTest ? undefined : RETRY_SECONDS[attempts]
  if (!attempt.error) return { id: event.id, state: 'delivered', entry }
  if (seconds === undefined) return { id: event.id, state: 'failed', entry }
  const retryInMs = Math.max(seconds * 1000 * (1 + Math.random() * JITTER), retryAfterMs)
  return { id: event.id, state: 'pending', retryInMs, entry }
}

async function turnOff({ db }: Runtime, webhook: Batch['webhook']): Promise<void> {
  const { id, url, workspaceId } = webhook
  await db.transaction(async (tx) => {
    const { count } = await tx.webhook.updateMany({
      where: { id, url, enabled: true },
      data: { enabled: false, gone: true },
    })
    if (count === 0) return
    const details = { ...auditDetailsOf(webhook), reason: 'Its receiver answered 410 Gone.' }
    await recordEvent(tx, { actor: SYSTEM, workspace: { id: workspaceId } }, { action: 'webhook.disabled', details })
  })
}
