import { layout } from '@/components/site/layout'
import { failurePage, notFoundPage } from '@/components/site/message-pages'
import { failureOf } from '@/lib/platform/failure'
import { FAILURE_STATUS, isRefusal } from '@/lib/platform/refusal'
import type { HostedSite } from '@/lib/reading/site/hosted-site'
import { HTML_HEADERS, PRIVATE_HEADERS } from './headers'

/** Answers with what `work` gives, or with the page for the error that it throws. */
export function respondWithPage(site: HostedSite | undefined, work: () => Promise<Response>): Promise<Response> {
  return work().catch((error: unknown) => errorPage(error, site))
}

/** To a reader, an address with a bad cursor or locale is one with nothing at it. */
export function errorPage(error: unknown, site?: HostedSite): Response {
  const headers = { ...HTML_HEADERS, ...PRIVATE_HEADERS, 'Cache-Control': 'no-store' }
  if (isRefusal(error)) return new Response(layout(site, notFoundPage(site)), { status: 404, headers })
  const { code, message, retryAfterSeconds } = failureOf(error)
  const retry = retryAfterSeconds && { 'Retry-After': String(retryAfterSeconds) }
  return new Response(layout(site, failurePage(site, message)), {
    status: FAILURE_STATUS[code],
    headers: { ...headers, ...retry },
  })
}
