import type { IncomingMessage, ServerResponse } from 'node:http'
import { layout } from '@/components/site/layout'
import { messagePage } from '@/components/site/message-pages'
import { databaseNow } from '@/lib/platform/db/clock'
import { forCaller } from '@/lib/platform/db/pool/caller'
import { failureOf } from '@/lib/platform/failure'
import { getRuntime } from '@/lib/platform/runtime'
import { HTML_HEADERS, PRIVATE_HEADERS } from './site/headers'

/** These answer for themselves when the database does not, or do not need it. */
const NOT_A_DESK_PAGE = /^\/(api\/|site\/|preview\/|share\/|_next\/|icon\.svg|favicon\.ico|reference)/

export type RequestGuard = (
  request: IncomingMessage,
  response: ServerResponse,
  handle: () => Promise<void>,
) => Promise<void>

/**
 * Stands before Next.js in the launcher's server. A read whose caller has gone is given no more connections. A desk
 * page, which cannot choose its own status, is not begun while the database is out.
 */
export const guardRequest: RequestGuard = (request, response, handle) => {
  if (request.method !== 'GET' && request.method !== 'HEAD') return handle()
  const gone = new AbortController()
  response.once('close', () => response.writableFinished || gone.abort())

  return forCaller(gone.signal, async () => {
    // A page that is open asks with this header, and keeps what it shows.
    const opensDesk = !request.headers.rsc && !NOT_A_DESK_PAGE.test(request.url ?? '')
    const failure = opensDesk && (await databaseNow((await getRuntime()).db.client).then(() => null, failureOf))
    if (!failure || failure.code !== 'UNAVAILABLE') return handle()
    const headers = {
      ...HTML_HEADERS,
      ...PRIVATE_HEADERS,
      'Cache-Control': 'no-store',
      'Retry-After': failure.retryAfterSeconds,
    }
    const page = messagePage(undefined, 'Presstime is not available', failure.message)
    response.writeHead(503, headers).end(layout(undefined, page))
  })
}
