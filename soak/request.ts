import { TOKEN } from '@/bench/app'
import type { Call, Observations, Span } from './record'

/** The timeout is far longer than any pause, so that a call is lost only when its connection is. */
const PATIENCE_MS = 120_000

export type Reply<Answer> = Span &
  (
    | { outcome: 'done'; answer: Answer; etag?: string }
    | { outcome: Exclude<Call['outcome'], 'done'>; answer?: undefined; why: string }
  )

/** An earlier answer, which a 304 stands for. */
export interface Held<Answer> {
  etag?: string
  answer: Answer
}

/** Makes one call, and never repeats it. */
export async function request<Answer>(
  { errors }: Observations,
  method: string,
  url: string,
  input?: object,
  held?: Held<Answer>,
): Promise<Reply<Answer>> {
  const sent = Date.now()
  try {
    const response = await fetch(url, {
      method,
      headers: { authorization: `Bearer ${TOKEN}`, ...(held?.etag && { 'if-none-match': held.etag }) },
      body: input && JSON.stringify(input),
      signal: AbortSignal.timeout(PATIENCE_MS),
    })
    const { ok, status } = response
    const body = await response.text()
    const span = { sent, answered: Date.now() }
    if (held && status === 304) return { ...held, ...span, outcome: 'done' }
    const etag = response.headers.get('etag') ?? undefined
    if (ok) return { ...span, outcome: 'done', etag, answer: JSON.parse(body) as Answer }
    if (status >= 500) errors.push({ status, request: `${method} ${url}`, at: span.answered, body })
    return { ...span, outcome: status >= 500 ? 'lost' : 'refused', why: body }
  } catch (error) {
    return { sent, answered: Date.now(), outcome: 'lost', why: String(error) }
  }
}

/** Makes a call that must succeed, because no fault is under way. */
export async function requestOrThrow<Answer>(
  record: Observations,
  method: string,
  url: string,
  input?: object,
): Promise<Answer> {
  const reply = await request<Answer>(record, method, url, input)
  if (reply.outcome !== 'done') throw new Error(`${method} ${url} failed: ${reply.why}`)
  return reply.answer
}
