import { reportUnexpected } from '@/lib/core/log'
import { ERROR_STATUS, isRefusal, type Refusal } from '@/lib/core/refusal'

/** Answers with what `work` gives, as JSON unless it is a `Response` already, or with the error that it throws. */
export async function respond(work: () => unknown): Promise<Response> {
  try {
    const result = await work()
    return result instanceof Response ? result : json(result)
  } catch (error) {
    if (isRefusal(error)) return refuse(error)
    return json({ error: { code: 'INTERNAL', message: reportUnexpected(error) } }, 500)
  }
}

export function json(body: unknown, status = 200): Response {
  return Response.json(body ?? null, { status, headers: { 'Cache-Control': 'no-store' } })
}

function refuse({ code, message, details: { candidates, retryAfterSeconds } }: Refusal): Response {
  const response = json({ error: { code, message, candidates } }, ERROR_STATUS[code])
  if (code === 'UNAUTHENTICATED') response.headers.set('WWW-Authenticate', 'Bearer')
  if (retryAfterSeconds !== undefined) response.headers.set('Retry-After', String(retryAfterSeconds))
  return response
}
