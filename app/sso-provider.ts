import { decodeJwt } from 'jose'
import { CredentialsSignin, type Account, type Profile } from 'next-auth'
import type { OIDCConfig } from 'next-auth/providers'
import { keepBrowserSecret } from '@/app/browser-secret'
import { ssoRefusalCode } from '@/lib/identity/accounts/sign-in-failures'
import { readIdentity } from '@/lib/identity/accounts/sso-identity'
import { signInBySso } from '@/lib/identity/team/sign-in-by-sso'
import type { SsoSettings } from '@/lib/platform/config/settings'
import { getRuntime } from '@/lib/platform/runtime'

/** The provider's id, which ends the redirect URI that operators register. */
export const SSO = 'sso'

/** Extends the only kind of error whose code next-auth passes on to the sign-in page. */
class SsoRefused extends CredentialsSignin {
  constructor(reason: string) {
    super(reason)
    this.code = reason
  }
}

export function ssoProvider({ issuer, clientId, clientSecret, label }: SsoSettings): OIDCConfig<Profile> {
  return {
    id: SSO,
    name: label,
    type: 'oidc',
    issuer,
    clientId,
    clientSecret,
    checks: ['pkce', 'state', 'nonce'],
    // The ID token is still required and checked. This asks for the user info too, where the standard puts the email.
    idToken: false,
    profile: () => ({}),
  }
}

/** Called once next-auth has checked the provider's answer. No token of the provider's is kept. */
export async function startSsoSession(account: Account, userInfo: Profile = {}): Promise<{ id: string }> {
  try {
    const identity = readIdentity(decodeJwt(account.id_token ?? ''), userInfo)
    return await signInBySso(await getRuntime(), identity, await keepBrowserSecret())
  } catch (error) {
    const reason = ssoRefusalCode(error)
    throw reason ? new SsoRefused(reason) : error
  }
}
