import { setTimeout as sleep } from 'node:timers/promises'
import pRetry from 'p-retry'
import { z } from 'zod'
import type { CloudflareBuild } from '@/lib/platform/config/site-config'
import { messageOf } from '@/lib/platform/refusal'
import { BuiltSiteError } from './driver'

const REQUEST_TIMEOUT_MS = 15_000
/** A call with no signal cannot be called off, so it fails rather than sit out a longer rate limit. */
const LONGEST_UNSIGNALLED_WAIT_MS = 5000

const envelopeSchema = z.object({
  success: z.boolean().optional(),
  errors: z.array(z.object({ code: z.number().nullish(), message: z.string() })).nullish(),
  result: z.unknown().optional(),
})

type Envelope = z.output<typeof envelopeSchema>

/** Cloudflare may or may not have done what was asked. */
export class UnknownOutcome extends BuiltSiteError {}

class RateLimited extends BuiltSiteError {}

export interface Call<Result> {
  /** Completes "Cloudflare could not …". */
  purpose: string
  /** Relative to the account's address. */
  path: string
  /** Makes the call a POST. */
  body?: object
  result: z.ZodType<Result>
  /** Making the call twice is harmful, so an `UnknownOutcome` is left to the caller. */
  once?: boolean
  signal?: AbortSignal
}

export type CloudflareApi = <Result>(call: Call<Result>) => Promise<Result>

/** Calls one account's API, with retries. Throws a `BuiltSiteError`, or the signal's reason. */
export function cloudflareApi({ apiUrl, accountId, apiToken }: CloudflareBuild): CloudflareApi {
  const base = `${apiUrl.replace(/\/+$/, '')}/accounts/${encodeURIComponent(accountId)}`
  // The limit is on the token's owner, so one call's Retry-After holds for the next call too.
  let limitedUntil = 0

  function failure({ purpose }: Call<unknown>, reason: string): string {
    return `Cloudflare could not ${purpose}: ${reason}`.replaceAll(apiToken, '[token]')
  }

  async function waitOutLimit(call: Call<unknown>): Promise<void> {
    const wait = limitedUntil - performance.now()
    if (wait <= 0) return
    if (!call.signal && wait > LONGEST_UNSIGNALLED_WAIT_MS) {
      throw new BuiltSiteError(failure(call, `its rate limit holds for another ${Math.ceil(wait / 1000)} s.`))
    }
    await sleepOrAbort(wait, call.signal)
  }

  async function exchange(call: Call<unknown>): Promise<{ response: Response; text: string }> {
    const timeout = AbortSignal.timeout(REQUEST_TIMEOUT_MS)
    try {
      const response = await fetch(base + call.path, {
        method: call.body ? 'POST' : 'GET',
        headers: { authorization: `Bearer ${apiToken}`, ...(call.body && { 'content-type': 'application/json' }) },
        body: call.body && JSON.stringify(call.body),
        redirect: 'manual',
        signal: call.signal ? AbortSignal.any([call.signal, timeout]) : timeout,
      })
      return { response, text: await response.text() }
    } catch (error) {
      call.signal?.throwIfAborted()
      const cause = error instanceof Error && error.cause ? error.cause : error
      throw new UnknownOutcome(failure(call, `no answer (${timeout.aborted ? 'timed out' : messageOf(cause)}).`))
    }
  }

  async function attempt<Result>(call: Call<Result>): Promise<Result> {
    await waitOutLimit(call)
    const { response, text } = await exchange(call)
    const envelope = readEnvelope(text)
    if (response.ok && envelope.success !== false) {
      const parsed = call.result.safeParse(envelope.result)
      if (envelope.success && parsed.success) return parsed.data
      throw new UnknownOutcome(failure(call, 'its answer was not in the expected form.'))
    }
    const message = failure(call, reasonOf(response, envelope))
    if (response.status === 429) {
      limitedUntil = performance.now() + (Number(response.headers.get('retry-after')) || 0) * 1000
      throw new RateLimited(message)
    }
    throw response.status >= 500 ? new UnknownOutcome(message) : new BuiltSiteError(message)
  }

  return (call) =>
    pRetry(() => attempt(call), {
      retries: 3,
      minTimeout: 200,
      signal: call.signal,
      shouldRetry: ({ error }) => error instanceof RateLimited || (error instanceof UnknownOutcome && !call.once),
    })
}

/** Rejects with the signal's own reason, which Node's timer would wrap. */
export async function sleepOrAbort(ms: number, signal: AbortSignal | undefined): Promise<void> {
  try {
    await sleep(ms, undefined, { signal })
  } catch (error) {
    signal?.throwIfAborted()
    throw error
  }
}

function readEnvelope(text: string): Envelope {
  try {
    return envelopeSchema.parse(JSON.parse(text))
  } catch {
    // A gateway's error page is HTML, and the status says all that it does.
    return {}
  }
}

function reasonOf(response: Response, { errors }: Envelope): string {
  const messages = (errors ?? []).map(({ code, message }) => (code ? `${message} [${code}]` : message))
  return `${messages.join('; ') || 'no reason given'} (HTTP ${response.status}).`
}
