import { layout } from '@/components/site/layout'
import { failurePage, notFoundPage } from '@/components/site/notice-pages'
import { readQuery } from '@/lib/api/read-input'
import { reportUnexpected } from '@/lib/core/log'
import { isRefusal } from '@/lib/core/refusal'
import { revalidated } from '@/lib/delivery/revalidated'
import type { Site } from '@/lib/delivery/site'
import { HTML, PRIVATE } from './headers'
import { lookUp } from './look-up'

/** Answers for whatever lies at `segments` under a site's root. */
export function serveSite(site: Site, segments: string[], request: Request): Promise<Response> {
  return respondWithPage(site, async () => {
    const found = await lookUp(site, segments, readQuery(request))
    if (found.kind === 'page') return revalidated(request, layout(site, found.page), HTML)
    if (found.kind === 'file') return revalidated(request, found.body, { 'Content-Type': found.type })
    // A browser would otherwise keep the redirect for good, and loop once the page moved back.
    return new Response(null, { status: 301, headers: { 'Cache-Control': 'no-store', Location: found.link } })
  })
}

/** Turns an error into a page. To a reader, an address with a bad cursor or locale is one with nothing at it. */
export async function respondWithPage(site: Site | undefined, work: () => Promise<Response>): Promise<Response> {
  const headers = { ...HTML, ...PRIVATE, 'Cache-Control': 'no-store' }
  try {
    return await work()
  } catch (error) {
    if (isRefusal(error)) return new Response(layout(site, notFoundPage(site)), { status: 404, headers })
    return new Response(layout(site, failurePage(site, reportUnexpected(error))), { status: 500, headers })
  }
}
