import { STATUS_CODES } from 'node:http'
import type { Settings } from '@/lib/platform/config/settings'
import { fetchOutside } from '@/lib/platform/fetch-outside'
import { isRefusal, messageOf } from '@/lib/platform/refusal'

/** What came of one attempt. */
export interface Attempt {
  /** Null if the receiver did not answer. */
  status: number | null
  /** Null for a success. The text never includes the address, nor the receiver's response, which may repeat it. */
  error: string | null
  ms: number
  retryAfterMs?: number
}

const MAX_RETRY_AFTER_MS = 3_600_000

const CAUSES: Record<string, string> = {
  ECONNREFUSED: 'The connection was refused.',
  ECONNRESET: 'The connection was closed before an answer came.',
  ENOTFOUND: 'The host name was not found.',
  EAI_AGAIN: 'The host name could not be looked up.',
  EPROTO: 'The receiver does not speak HTTPS on that port.',
}

/** Makes one request, and never throws. If `signal` is aborted with a sentence, that sentence is the error. */
export async function sendRequest(
  settings: Settings,
  url: string,
  { headers, body, signal }: { headers: Record<string, string>; body: string; signal: AbortSignal },
): Promise<Attempt> {
  const began = performance.now()
  const took = (): number => Math.round(performance.now() - began)
  try {
    const response = await fetchOutside(settings, url, {
      method: 'POST',
      headers: { ...headers, 'content-type': 'application/json', 'user-agent': 'Presstime' },
      body,
      signal,
    })
    // The status alone decides. The rest is read only to free the connection, so it may break off.
    await response.arrayBuffer().catch(() => undefined)
    const { ok, status } = response
    if (ok) return { status, error: null, ms: took() }
    return {
      status,
      error: refusedWith(status),
      ms: took(),
      retryAfterMs: retryAfterMsOf(response.headers.get('retry-after')),
    }
  } catch (error) {
    return { status: null, error: signal.aborted ? String(signal.reason) : causeOf(error), ms: took() }
  }
}

function refusedWith(status: number): string {
  const answered = `The receiver answered ${[status, STATUS_CODES[status]].filter(Boolean).join(' ')}.`
  return status >= 300 && status < 400 ? `${answered} Redirects are not followed, so give the final address.` : answered
}

/** `Retry-After` is a number of seconds or a date. */
function retryAfterMsOf(header: string | null): number | undefined {
  const ms = /^\d+$/.test(header ?? '') ? Number(header) * 1000 : Date.parse(header ?? '') - Date.now()
  return ms > 0 ? Math.min(ms, MAX_RETRY_AFTER_MS) : undefined
}

function causeOf(error: unknown): string {
  if (isRefusal(error)) return error.message
  // request-filtering-agent gives its refusal no code.
  if (/is not allowed\. Because/.test(messageOf(error))) {
    return 'The address is on a private network, which needs the operator to set PRESSTIME_ALLOW_PRIVATE_URLS.'
  }
  const { code = 'unknown error' } = Object(error) as { code?: string }
  if (/CERT|SIGNATURE/.test(code)) return `The receiver's certificate was not accepted (${code}).`
  return CAUSES[code] ?? `The request failed (${code}).`
}
