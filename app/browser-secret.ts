import { cookies, headers } from 'next/headers'
import { newSecret } from '@/lib/identity/accounts/secrets'
import { getRuntime } from '@/lib/platform/runtime'

/** The longest that browsers keep a cookie. */
const KEPT_SECONDS = 400 * 24 * 60 * 60

/** `X-Forwarded-Proto` counts too, in case the public address is not set yet. Forging it locks only the forger out. */
export async function usesSecureCookies(): Promise<boolean> {
  const { url } = (await getRuntime()).settings
  return url.startsWith('https:') || (await headers()).get('x-forwarded-proto') === 'https'
}

/**
 * Reads or sets the cookie by which the sign-in throttle knows this browser. It outlasts signing out, and grants
 * nothing.
 */
export async function keepBrowserSecret(): Promise<string> {
  const [jar, secure] = await Promise.all([cookies(), usesSecureCookies()])
  const name = secure ? '__Host-presstime-browser' : 'presstime-browser'
  const secret = jar.get(name)?.value || newSecret()
  jar.set(name, secret, { httpOnly: true, sameSite: 'lax', secure, maxAge: KEPT_SECONDS })
  return secret
}
