import { NextResponse, type NextRequest } from 'next/server'
import { deskContentSecurityPolicy } from '@/app/content-security-policy'
import { ASKED_PATH_HEADER } from '@/lib/identity/accounts/return-path'
import { readSettings } from '@/lib/platform/config/settings'

let isHttps: boolean | undefined

/**
 * Sets the headers that next.config.mjs cannot, since they depend on the request or on a setting. It also tells a page
 * its own address, which Next.js does not, so that signing in can lead back to it. It guards nothing.
 */
export function proxy({ headers: given, nextUrl }: NextRequest): NextResponse {
  const policy = deskContentSecurityPolicy()
  const headers = new Headers(given)
  headers.set(ASKED_PATH_HEADER, nextUrl.pathname + nextUrl.search)
  // Next.js reads the nonce for its scripts from the request.
  headers.set('Content-Security-Policy', policy)

  const response = NextResponse.next({ request: { headers } })
  response.headers.set('Content-Security-Policy', policy)
  isHttps ??= new URL(readSettings().url).protocol === 'https:'
  if (isHttps) response.headers.set('Strict-Transport-Security', 'max-age=31536000')
  return response
}

/** The desk's pages only: behind a proxy file, Next.js cuts a request's body off at 10 MB. */
export const config = { matcher: '/((?!api/|site/|preview/|share/|_next/).*)' }
