import NextAuth, { AuthError, CredentialsSignin, type NextAuthConfig } from 'next-auth'
import Credentials from 'next-auth/providers/credentials'
import { cache } from 'react'
import { keepBrowserSecret, usesSecureCookies } from '@/app/browser-secret'
import { SSO, ssoProvider, startSsoSession } from '@/app/sso-provider'
import type { Principal } from '@/lib/identity/access/actor'
import { rememberBrowser } from '@/lib/identity/accounts/known-browsers'
import {
  authenticateSession,
  endSession,
  SESSION_SECONDS,
  startSession,
  startSessionSchema,
  type StartSessionInput,
} from '@/lib/identity/accounts/sessions'
import { describeSignInFailure, providerErrorIn } from '@/lib/identity/accounts/sign-in-failures'
import { log } from '@/lib/platform/log'
import { parseInput } from '@/lib/platform/parse'
import { isRefusal, type Refusal } from '@/lib/platform/refusal'
import { getRuntime } from '@/lib/platform/runtime'

declare module 'next-auth' {
  interface Session {
    sessionId?: string
  }
}

/** Carries a refusal through next-auth, which takes any other error for a fault of the server. */
class SignInRefused extends CredentialsSignin {
  constructor(readonly refusal: Refusal) {
    super(refusal.message)
    this.code = refusal.code
  }
}

/** Errors that a visitor can cause, such as a wrong password or a stale cookie. They are logged at debug level. */
const VISITOR_ERRORS = ['CredentialsSignin', 'JWTSessionError', 'MissingCSRF', 'UnknownAction', 'InvalidCallbackUrl']

/** Both the form and a direct post to the callback route come through here, so the throttle holds for both. */
async function authorize(credentials: unknown): Promise<{ id: string }> {
  try {
    return await startSession(
      await getRuntime(),
      parseInput(startSessionSchema, credentials),
      await keepBrowserSecret(),
    )
  } catch (error) {
    throw isRefusal(error) ? new SignInRefused(error) : error
  }
}

const config: NextAuthConfig = {
  trustHost: true,
  providers: [Credentials({ authorize })],
  pages: { signIn: '/login', error: '/login' },
  session: { strategy: 'jwt', maxAge: SESSION_SECONDS },
  callbacks: {
    jwt: async ({ token, account, profile }) =>
      account?.provider === SSO ? { sub: (await startSsoSession(account, profile)).id } : token,
    // The token's subject is the id that `authorize` gave: the session's, not the user's.
    session: ({ session, token }) => ({ expires: session.expires, sessionId: token.sub }),
  },
  events: {
    async signOut(message) {
      const sessionId = 'token' in message ? message.token?.sub : undefined
      if (sessionId) await endSession(await getRuntime(), sessionId)
    },
  },
  logger: {
    // next-auth drops the provider's reason from the error, and tells it only here. The other messages hold tokens.
    debug(message, details) {
      if (message === 'OAuthCallbackError') log.warn({ providerError: providerErrorIn(details) }, 'sign-in failed')
    },
    error(err) {
      log[err instanceof AuthError && VISITOR_ERRORS.includes(err.type) ? 'debug' : 'error'](
        describeSignInFailure(err),
        'sign-in failed',
      )
    },
  },
}

const nextAuth = NextAuth(async () => {
  const { url, sso } = (await getRuntime()).settings
  // next-auth takes its own address from this variable alone, and otherwise believes the request's Host and
  // X-Forwarded-* headers. The address decides where it redirects.
  process.env.AUTH_URL = new URL(url).origin
  return {
    ...config,
    useSecureCookies: await usesSecureCookies(),
    providers: [...config.providers, ...(sso ? [ssoProvider(sso)] : [])],
  }
})

export const { handlers } = nextAuth

/** The signed-in person. The database is asked once in each request, so a removed user is signed out at once. */
export const currentPrincipal = cache(async (): Promise<Principal | null> => {
  const sessionId = (await nextAuth.auth())?.sessionId
  return sessionId ? authenticateSession(await getRuntime(), sessionId) : null
})

/** Sets the session's cookie, or throws a `Refusal`. The caller redirects, to a path, so the browser keeps its host. */
export async function signIn({ email, password }: StartSessionInput): Promise<void> {
  try {
    await nextAuth.signIn('credentials', { email, password, redirect: false, redirectTo: '/' })
  } catch (error) {
    throw error instanceof SignInRefused ? error.refusal : error
  }
}

/** Signs in someone who has just set their password by a link, past any throttle that others' guesses have set off. */
export async function signInAfterLink(credentials: StartSessionInput): Promise<void> {
  await rememberBrowser((await getRuntime()).db.client, credentials.email, await keepBrowserSecret())
  await signIn(credentials)
}

/** Sets the cookies that the provider's answer is checked against. Gives the provider's address, or the sign-in page's. */
export async function beginSso(next: string): Promise<string> {
  if (!(await getRuntime()).settings.sso) return '/login'
  return String(await nextAuth.signIn(SSO, { redirect: false, redirectTo: next }))
}

export async function signOut(): Promise<void> {
  await nextAuth.signOut({ redirect: false, redirectTo: '/' })
}
