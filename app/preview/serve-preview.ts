import { HTML_WITH_FORM_HEADERS, PRIVATE_HEADERS, redirectTo } from '@/app/site/headers'
import { lookUpOrNothing } from '@/app/site/look-up'
import { layout } from '@/components/site/layout'
import { messagePage } from '@/components/site/message-pages'
import { previewBar } from '@/components/site/preview-bar'
import type { RefusedTime } from '@/components/site/time-form'
import { readQuery } from '@/lib/api/rest/read-input'
import type { Context } from '@/lib/identity/access/context'
import { parseInput } from '@/lib/platform/parse'
import { isRefusal } from '@/lib/platform/refusal'
import { momentAt, momentIn, previewLink, type PreviewPlace } from '@/lib/reading/preview/addresses'
import { readOutlook } from '@/lib/reading/preview/get-outlook'
import { instantFor, previewTimeSchema } from '@/lib/reading/preview/preview-time'
import { changesAtAddress, changesOfDocument, changesToPages } from '@/lib/reading/preview/read-changes'
import { locateDocument, visitPreview, type PreviewVisit } from '@/lib/reading/preview/visit-preview'
import { pageLink } from '@/lib/reading/site/links'

/** Serves /preview/{ws}/{moment}/…, where the rest of the path is an address on the hosted site. */
export async function servePreview(
  ctx: Context,
  [moment = 'next', ...segments]: string[],
  request: Request,
  viewerZone: string,
): Promise<Response> {
  const query = readQuery(request)
  const visit = await visitPreview(ctx, momentIn(moment), viewerZone)
  const place = { slug: ctx.workspace.slug, segments, locale: query.locale }

  if (visit.moment.at === 'next') {
    return redirectTo(previewLink(place, { ...visit.moment, at: (await readOutlook(visit)).nextSlot ?? 'now' }))
  }
  const located = query.document && (await locateDocument(visit, query.document))
  if (located) return redirectTo(pageLink(visit, { ...located, locale: query.locale }))

  const { wallTime, timeZone = visit.zone } = query
  if (wallTime === undefined) return show(visit, place, query)
  try {
    const at = instantFor(parseInput(previewTimeSchema, { wallTime, timeZone }), visit.now)
    return redirectTo(previewLink(place, momentAt(at, timeZone === viewerZone ? undefined : timeZone)))
  } catch (error) {
    if (!isRefusal(error)) throw error
    return show(visit, place, query, { wallTime, timeZone, refusal: error })
  }
}

async function show(
  visit: PreviewVisit,
  place: PreviewPlace,
  query: Record<string, string>,
  refused?: RefusedTime,
): Promise<Response> {
  const [found, outlook] = await Promise.all([lookUpOrNothing(visit, place.segments, query), readOutlook(visit)])
  if (found?.kind === 'moved') return redirectTo(found.link)
  if (found?.kind === 'file')
    return new Response(await found.write(), { headers: { ...PRIVATE_HEADERS, 'Content-Type': found.type } })

  const [collection = '', ...path] = place.segments
  const documentIds = found?.documentIds ?? []
  const [documentId] = documentIds
  const changes = await (path.length === 0
    ? changesToPages(visit, documentIds)
    : documentId
      ? changesOfDocument(visit, documentId)
      : changesAtAddress(visit, { collection, path: path.join('/') }))
  const when = visit.release ? 'once the release is out' : 'at this time'
  const page =
    (await found?.draw()) ?? messagePage(visit, 'Page not found', `Nothing is published at this address ${when}.`)
  const body = layout(visit, page, previewBar({ visit, place, outlook, documentIds, changes, refused }))
  const isBadInput = refused !== undefined || visit.fallback?.cause === 'unreadable'
  return new Response(body, {
    status: isBadInput ? 422 : found ? 200 : 404,
    headers: { ...HTML_WITH_FORM_HEADERS, ...PRIVATE_HEADERS },
  })
}
