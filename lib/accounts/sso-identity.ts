import { z } from 'zod'
import { nameSchema } from '@/lib/core/schemas'
import { emailSchema } from './credentials'

type Claims = Record<string, unknown>

/** Whom an OpenID Connect provider has signed in. */
export interface SsoIdentity {
  issuer: string
  subject: string
  /** Null unless the provider vouches for it. */
  email: string | null
  name: string | null
}

const subjectSchema = z.object({ iss: z.string().min(1), sub: z.string().min(1) })

/** Providers differ in which of the two holds the email. An address and its proof must come from the same one. */
export function readIdentity(idToken: Claims, userInfo: Claims): SsoIdentity {
  const { iss, sub } = subjectSchema.parse(idToken)
  return {
    issuer: iss,
    subject: sub,
    email: verifiedEmail(proofIn(idToken) === undefined ? userInfo : idToken),
    name: nameSchema.safeParse(idToken.name ?? userInfo.name).data ?? null,
  }
}

/** Microsoft Entra ID sends `xms_edov`, "email domain owner verified", in place of the standard claim. */
function proofIn(claims: Claims): unknown {
  return claims.email_verified ?? claims.xms_edov
}

function verifiedEmail(claims: Claims): string | null {
  const { email } = claims
  const proof = proofIn(claims)
  if (![true, 'true', 1, '1'].some((yes) => yes === proof)) return null
  // In lower case, an address with the Kelvin sign would become someone else's, with a k.
  if (typeof email !== 'string' || email !== email.normalize('NFC')) return null
  return emailSchema.safeParse(email).data ?? null
}
