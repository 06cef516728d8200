import { z } from 'zod'

const causeSchema = z.object({
  err: z.instanceof(Error).optional().catch(undefined),
  error: z.string().max(100).optional().catch(undefined),
})

/** What the log may hold of a failed sign-in. The rest of its cause can be a provider's whole answer, with tokens. */
export function describeFailure(failure: Error): { reason: string; stack?: string; providerError?: string } {
  const cause = causeSchema.safeParse(failure.cause).data
  const { message, stack } = cause?.err ?? failure
  return { reason: message, stack, providerError: cause?.error }
}
