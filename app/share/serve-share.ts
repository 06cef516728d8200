import { HTML_HEADERS, PRIVATE_HEADERS, redirectTo } from '@/app/site/headers'
import { lookUpOrNothing } from '@/app/site/look-up'
import { respondWithPage } from '@/app/site/respond-with-page'
import { layout } from '@/components/site/layout'
import { messagePage, notFoundPage } from '@/components/site/message-pages'
import { sharedPage } from '@/components/site/shared-page'
import { releaseIsOutPage, sharedChangesPage, sharedSitePage } from '@/components/site/shared-release'
import { readQuery } from '@/lib/api/rest/read-input'
import { publicRoot } from '@/lib/content/links/site-roots'
import { builtSiteOf } from '@/lib/platform/config/config'
import { parseInput } from '@/lib/platform/parse'
import { getRuntime, type Runtime } from '@/lib/platform/runtime'
import { openShareLink, type LinkFailure, type SharedRelease } from '@/lib/reading/preview/open-share-link'
import { readSharedPage } from '@/lib/reading/preview/read-shared'
import { listSharedChanges, openSharedSite } from '@/lib/reading/preview/shared-site'
import { nothingPublished } from '@/lib/reading/site/hosted-site'
import { localeQuerySchema } from '@/lib/reading/site/locales'

const FAILURES = {
  expired: { status: 410, title: 'This link has expired', cause: 'It was made to work for a limited time.' },
  ended: { status: 404, title: 'This link does not work', cause: 'It has been revoked, or was not copied whole.' },
}

/** A feed reader would keep the secret, and the text after the link has ended, so these lead to the public ones. */
const PUBLIC_FILES = ['feed.xml', 'sitemap.xml']

/** Serves /share/{secret} or, with `segments`, an address on the site behind a link to a release. */
export function serveShare(request: Request, secret: string, segments?: string[]): Promise<Response> {
  return respondWithPage(undefined, async () => {
    const runtime = await getRuntime()
    const shared = await openShareLink(runtime, secret)
    if (typeof shared === 'string') return failedLinkPage(shared)
    const query = readQuery(request)
    if (shared.kind === 'release') return serveRelease(runtime, shared, segments, query)
    if (segments) throw nothingPublished()
    const page = await readSharedPage(runtime, shared, parseInput(localeQuerySchema, query).locale)
    return page ? answer(sharedPage(page)) : failedLinkPage('ended')
  })
}

async function serveRelease(
  runtime: Runtime,
  shared: SharedRelease,
  segments: string[] | undefined,
  query: Record<string, string>,
): Promise<Response> {
  const { workspace } = shared
  const inPublic = [publicRoot(workspace.slug), ...(segments ?? []).map(encodeURIComponent)].join('/')
  if (shared.isOut) {
    const liveLink = builtSiteOf({ ...runtime, workspace })?.url ?? inPublic
    return answer(layout(undefined, releaseIsOutPage(liveLink)), 410)
  }
  if (PUBLIC_FILES.includes(segments?.join('/') ?? '')) return redirectTo(inPublic)

  const site = await openSharedSite(runtime, shared)
  if (!segments) {
    const changes = await listSharedChanges(site, { ...parseInput(localeQuerySchema, query), cursor: query.cursor })
    return answer(sharedSitePage(site, sharedChangesPage(site, changes)))
  }
  const found = await lookUpOrNothing(site, segments, query)
  if (found?.kind === 'moved') return redirectTo(found.link)
  return found?.kind === 'page'
    ? answer(sharedSitePage(site, await found.draw()))
    : answer(sharedSitePage(site, notFoundPage(site)), 404)
}

function failedLinkPage(why: LinkFailure): Response {
  const { status, title, cause } = FAILURES[why]
  return answer(layout(undefined, messagePage(undefined, title, `${cause} Ask whoever sent it for a new one.`)), status)
}

function answer(body: string, status = 200): Response {
  return new Response(body, { status, headers: { ...HTML_HEADERS, ...PRIVATE_HEADERS } })
}
