import { z } from 'zod'

const causeSchema = z.object({
  err: z.instanceof(Error).optional().catch(undefined),
  error: z.string().max(100).optional().catch(undefined),
})

/** OAuth's code for a refusal, such as `access_denied`. */
export function providerErrorIn(answer: unknown): string | undefined {
  return causeSchema.safeParse(answer).data?.error
}

/** What the log may hold of a failed sign-in. The rest of its cause can be a provider's whole answer, with tokens. */
export function describeFailure(failure: Error): { reason: string; stack?: string; providerError?: string } {
  const { message, stack } = causeSchema.safeParse(failure.cause).data?.err ?? failure
  return { reason: message, stack, providerError: providerErrorIn(failure.cause) }
}
