import { z } from 'zod'
import { reportUnexpected } from '@/lib/core/log'
import { ERROR_STATUS, isRefusal, type ErrorCode, type Refusal } from '@/lib/core/refusal'
import { isoSchema } from '@/lib/core/schemas'

export const failureSchema = z
  .object({
    error: z.object({
      code: z.enum([...(Object.keys(ERROR_STATUS) as ErrorCode[]), 'INTERNAL']),
      message: z.string().describe('Names the cause and the remedy, and can be shown as it is'),
      candidates: z.array(isoSchema).optional().describe('For TIME_AMBIGUOUS: the two instants, earlier first'),
      missing: z
        .literal('schedule')
        .optional()
        .describe('For NOT_FOUND, when the address is right and only this is absent'),
      asks: z
        .enum(['dateOrder', 'columns'])
        .optional()
        .describe('For VALIDATION: the option without which an import cannot read this calendar'),
    }),
  })
  .meta({ id: 'Failure' })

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

function refuse({ code, message, details: { candidates, missing, asks, retryAfterSeconds } }: Refusal): Response {
  const response = json({ error: { code, message, candidates, missing, asks } }, ERROR_STATUS[code])
  if (code === 'UNAUTHENTICATED') response.headers.set('WWW-Authenticate', 'Bearer')
  if (retryAfterSeconds !== undefined) response.headers.set('Retry-After', String(retryAfterSeconds))
  return response
}
