import { z } from 'zod'
import { nameSchema } from '@/lib/platform/schemas'
import { emailSchema } from './credentials'

type Claims = Record<string, unknown>

/** The person whom an OpenID Connect provider has signed in. */
export interface SsoIdentity {
  issuer: string
  subject: string
  /** Null unless the provider has verified the address. */
  email: string | null
  name: string | null
}

const YES: unknown[] = [true, 'true', 1, '1']

const GOOGLE = ['https://accounts.google.com', 'accounts.google.com']

const subjectSchema = z.object({ iss: z.string().min(1), sub: z.string().min(1) })

/**
 * Reads the email from the ID token or the user info, as providers differ. The address and its proof must come from the
 * same one.
 */
export function readIdentity(idToken: Claims, userInfo: Claims): SsoIdentity {
  const { iss, sub } = subjectSchema.parse(idToken)
  return {
    issuer: iss,
    subject: sub,
    email: verifiedEmail(iss, proofsIn(idToken).length > 0 ? idToken : userInfo),
    name: nameSchema.safeParse(idToken.name ?? userInfo.name).data ?? null,
  }
}

/** Microsoft Entra ID sends `xms_edov`, "email domain owner verified", in place of the standard claim. */
function proofsIn(claims: Claims): unknown[] {
  return [claims.email_verified, claims.xms_edov].filter((proof) => proof !== undefined && proof !== null)
}

function verifiedEmail(issuer: string, claims: Claims): string | null {
  const { email } = claims
  const proofs = proofsIn(claims)
  if (proofs.length === 0 || !proofs.every((proof) => YES.includes(proof))) return null
  // In lower case, an address with the Kelvin sign would become someone else's, with a k.
  if (typeof email !== 'string' || email !== email.normalize('NFC')) return null
  const address = emailSchema.safeParse(email).data
  return address && (!GOOGLE.includes(issuer) || isHostedByGoogle(address, claims)) ? address : null
}

/** Google verifies an address that it does not host only once, at sign-up, so such an address may have changed hands. */
function isHostedByGoogle(address: string, { hd }: Claims): boolean {
  return /@(gmail|googlemail)\.com$/.test(address) || (typeof hd === 'string' && hd !== '')
}
