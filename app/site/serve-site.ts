import { layout } from '@/components/site/layout'
import { readQuery } from '@/lib/api/rest/read-input'
import { revalidated } from '@/lib/reading/site/revalidated'
import type { HostedSite } from '@/lib/reading/site/site'
import { HTML } from './headers'
import { lookUp } from './look-up'
import { respondWithPage } from './respond-with-page'

/** Answers for whatever lies at `segments` under a site's root. */
export function serveSite(site: HostedSite, segments: string[], request: Request): Promise<Response> {
  return respondWithPage(site, async () => {
    const found = await lookUp(site, segments, readQuery(request))
    if (found.kind === 'page') return revalidated(request, layout(site, found.page), HTML)
    if (found.kind === 'file') return revalidated(request, found.body, { 'Content-Type': found.type })
    // A browser would otherwise keep the redirect for good, and loop once the page moved back.
    return new Response(null, { status: 301, headers: { 'Cache-Control': 'no-store', Location: found.link } })
  })
}
