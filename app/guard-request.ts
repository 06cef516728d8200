import type { IncomingMessage, ServerResponse } from 'node:http'
import { layout } from '@/components/site/layout'
import { messagePage } from '@/components/site/message-pages'
import { databaseNow } from '@/lib/platform/db/clock'
import { forCaller, forChange } from '@/lib/platform/db/pool/caller'
import { failureOf } from '@/lib/platform/failure'
import { getRuntime } from '@/lib/platform/runtime'
import { HTML_HEADERS, PRIVATE_HEADERS } from './site/headers'

/** Paths that report a database outage themselves, or need no database. */
const NOT_A_DESK_PAGE = /^\/(api\/|site\/|preview\/|share\/|_next\/|icon\.svg|favicon\.ico|reference)/

/** A signal that aborts if the caller disconnects before it has its answer. */
export function whenGone(response: ServerResponse): AbortSignal {
  if (response.closed) return AbortSignal.abort()
  const gone = new AbortController()
  response.once('close', () => response.writableFinished || gone.abort())
  return gone.signal
}

/**
 * Passes a request on to Next.js. A read whose caller has disconnected gets no more database connections. While the
 * database is down a desk page gets a 503 here, because a page cannot set its own status.
 */
export function guardRequest(
  request: IncomingMessage,
  response: ServerResponse,
  handle: () => Promise<void>,
): Promise<void> {
  if (request.method !== 'GET' && request.method !== 'HEAD') return forChange(whenGone(response), handle)
  return forCaller(whenGone(response), async () => {
    // The `rsc` header marks a request from a page that is already open, which should keep what it shows.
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
