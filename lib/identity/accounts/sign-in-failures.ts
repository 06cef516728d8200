import { z } from 'zod'
import { isRefusal, Refusal } from '@/lib/platform/refusal'

/** A refusal reaches the sign-in page as one of these keys, so that no link can put its own words there. */
const SENTENCES = {
  unverified:
    'Your provider did not confirm your email address. Google does so only for Gmail and Google Workspace, and others once you have verified it there. You can use a password instead.',
  uninvited: 'That account is not a member here, and has no open invitation. Ask an admin to invite its email address.',
  taken: 'That email address is linked to another account at your provider. Ask an admin for a reset link.',
}

const FAILED = 'Single sign-on did not finish. Try again, and tell whoever runs Presstime if it keeps failing.'

type Reason = keyof typeof SENTENCES

const REASONS = Object.keys(SENTENCES) as Reason[]

const causeSchema = z.object({
  err: z.instanceof(Error).optional().catch(undefined),
  error: z.string().max(100).optional().catch(undefined),
})

export function ssoRefusal(reason: Reason): Refusal {
  return new Refusal('FORBIDDEN', SENTENCES[reason])
}

export function ssoRefusalCode(error: unknown): Reason | undefined {
  return REASONS.find((reason) => isRefusal(error) && error.message === SENTENCES[reason])
}

export function ssoRefusalMessage(code: unknown): string {
  const reason = REASONS.find((known) => known === code)
  return reason ? SENTENCES[reason] : FAILED
}

/** OAuth's code for a refusal, such as `access_denied`. */
export function providerErrorIn(answer: unknown): string | undefined {
  return causeSchema.safeParse(answer).data?.error
}

/** The part of a failed sign-in that is safe to log. Its cause may hold a provider's whole answer, with tokens. */
export function describeSignInFailure(failure: Error): { reason: string; stack?: string; providerError?: string } {
  const { message, stack } = causeSchema.safeParse(failure.cause).data?.err ?? failure
  return { reason: message, stack, providerError: providerErrorIn(failure.cause) }
}
