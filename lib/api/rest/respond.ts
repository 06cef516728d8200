import { z } from 'zod'
import { overlapSchema } from '@/lib/content/diff/merge-content'
import { failureOf } from '@/lib/platform/failure'
import { FAILURE_STATUS, type Failure, type FailureCode } from '@/lib/platform/refusal'
import { isoSchema } from '@/lib/platform/schemas'

export const failureSchema = z
  .object({
    error: z.object({
      code: z.enum(Object.keys(FAILURE_STATUS) as FailureCode[]),
      message: z.string().describe('Names the cause and the remedy, and can be shown as it is'),
      field: z.string().optional().describe('The input that is wrong, such as locales.en.title, if it is one input'),
      saved: z
        .object({ documentId: z.string(), versionId: z.string(), versionNumber: z.int() })
        .optional()
        .describe('For CONFLICT: what an earlier call with the same idempotencyKey saved'),
      conflicts: z
        .array(overlapSchema)
        .optional()
        .describe('For CONFLICT, when a merge is refused: the passages that both sides changed'),
      outOfTurn: z
        .boolean()
        .optional()
        .describe(
          'For INVALID_TRANSITION: the release is ready, but that time would change the base of one of its pages',
        ),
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
    return fail(failureOf(error))
  }
}

export function json(body: unknown, status = 200): Response {
  return Response.json(body ?? null, { status, headers: { 'Cache-Control': 'no-store' } })
}

/** Cancels the body of an answer to HEAD. Next.js would leave it unread, and an export would keep its turn. */
export async function forMethodOf({ method }: Request, response: Response): Promise<Response> {
  if (method !== 'HEAD') return response
  await response.body?.cancel()
  return new Response(null, response)
}

/** The part of a failure that programs are told. */
function errorOf(failure: Failure): Failure {
  const { code, message, field, candidates, missing, asks, saved, conflicts, outOfTurn } = failure
  return { code, message, field, candidates, missing, asks, saved, conflicts, outOfTurn }
}

export function fail(failure: Failure): Response {
  const { code, retryAfterSeconds } = failure
  const response = json({ error: errorOf(failure) }, FAILURE_STATUS[code])
  if (code === 'UNAUTHENTICATED') response.headers.set('WWW-Authenticate', 'Bearer')
  if (retryAfterSeconds !== undefined) response.headers.set('Retry-After', String(retryAfterSeconds))
  return response
}
