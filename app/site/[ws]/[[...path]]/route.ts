import { HTML_HEADERS } from '@/app/site/headers'
import { lookUp } from '@/app/site/look-up'
import { respondWithPage } from '@/app/site/respond-with-page'
import { layout } from '@/components/site/layout'
import { readQuery } from '@/lib/api/rest/read-input'
import { getRuntime } from '@/lib/platform/runtime'
import { openHostedSite, type HostedSite } from '@/lib/reading/site/hosted-site'
import { respondWithEtag } from '@/lib/reading/site/respond-with-etag'

interface Route {
  params: Promise<{ ws: string; path?: string[] }>
}

/** The hosted site is a route handler, because a React page can set no ETag and always ships scripts. */
export function GET(request: Request, { params }: Route): Promise<Response> {
  return respondWithPage(undefined, async () => {
    const { ws, path = [] } = await params
    return serveSite(await openHostedSite(await getRuntime(), ws), path, request)
  })
}

function serveSite(site: HostedSite, segments: string[], request: Request): Promise<Response> {
  return respondWithPage(site, async () => {
    const found = await lookUp(site, segments, readQuery(request))
    if (found.kind === 'page') return respondWithEtag(request, layout(site, found.page), HTML_HEADERS)
    if (found.kind === 'file') return respondWithEtag(request, found.body, { 'Content-Type': found.type })
    // Without `no-store` a browser would keep the redirect for good, and loop once the page moved back.
    return new Response(null, { status: 301, headers: { 'Cache-Control': 'no-store', Location: found.link } })
  })
}
