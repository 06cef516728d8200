import { NextResponse, type NextRequest } from 'next/server'
import { ASKED_PATH_HEADER } from '@/lib/accounts/return-path'

/** Tells a page its own address, which Next.js does not, so that signing in can lead back to it. It guards nothing. */
export function proxy({ headers: given, nextUrl }: NextRequest): NextResponse {
  const headers = new Headers(given)
  headers.set(ASKED_PATH_HEADER, nextUrl.pathname + nextUrl.search)
  return NextResponse.next({ request: { headers } })
}

/** Pages only: behind a proxy file, Next.js cuts a request's body off at 10 MB. */
export const config = { matcher: ['/w/:path*', '/deployments', '/new-workspace'] }
