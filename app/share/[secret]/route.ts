import { HTML_HEADERS, PRIVATE_HEADERS } from '@/app/site/headers'
import { respondWithPage } from '@/app/site/respond-with-page'
import { layout } from '@/components/site/layout'
import { messagePage } from '@/components/site/message-pages'
import { sharedPage } from '@/components/site/shared-page'
import { readQuery } from '@/lib/api/rest/read-input'
import { parseInput } from '@/lib/platform/parse'
import { getRuntime } from '@/lib/platform/runtime'
import { openShareLink, type LinkFailure } from '@/lib/reading/preview/open-share-link'
import { readSharedPage } from '@/lib/reading/preview/read-shared'
import { localeQuerySchema } from '@/lib/reading/site/locales'

const headers = { ...HTML_HEADERS, ...PRIVATE_HEADERS }

const FAILURES = {
  expired: { status: 410, title: 'This link has expired', cause: 'It was made to work for a limited time.' },
  ended: { status: 404, title: 'This link does not work', cause: 'It has been revoked, or was not copied whole.' },
}

export function GET(request: Request, { params }: { params: Promise<{ secret: string }> }): Promise<Response> {
  return respondWithPage(undefined, async () => {
    const runtime = await getRuntime()
    const shared = await openShareLink(runtime, (await params).secret)
    if (typeof shared === 'string') return failedLinkPage(shared)
    const page = await readSharedPage(runtime, shared, parseInput(localeQuerySchema, readQuery(request)).locale)
    return page ? new Response(sharedPage(page), { headers }) : failedLinkPage('ended')
  })
}

function failedLinkPage(why: LinkFailure): Response {
  const { status, title, cause } = FAILURES[why]
  const page = messagePage(undefined, title, `${cause} Ask whoever sent it for a new one.`)
  return new Response(layout(undefined, page), { status, headers })
}
