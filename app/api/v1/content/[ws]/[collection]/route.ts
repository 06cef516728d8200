import { JSON_TYPE, respondWithCors } from '@/app/api/v1/content/cors'
import { readQuery } from '@/lib/api/rest/read-input'
import { parseInput } from '@/lib/platform/parse'
import { getRuntime } from '@/lib/platform/runtime'
import { openHostedSite } from '@/lib/reading/site/hosted-site'
import { listPages, listPagesSchema, type PageList } from '@/lib/reading/site/list-pages'
import { respondWithEtag } from '@/lib/reading/site/respond-with-etag'

export { preflight as OPTIONS } from '@/app/api/v1/content/cors'

interface Route {
  params: Promise<{ ws: string; collection: string }>
}

export function GET(request: Request, { params }: Route): Promise<Response> {
  return respondWithCors(async () => {
    const { ws, collection } = await params
    const query = parseInput(listPagesSchema, readQuery(request))
    const list = await listPages(await openHostedSite(await getRuntime(), ws), collection, query)
    return respondWithEtag(request, { chunks: asJson(list), fingerprint: list.fingerprint }, JSON_TYPE)
  })
}

async function* asJson({ items, total, nextCursor }: PageList): AsyncGenerator<string> {
  let separator = ''
  yield '{"items":['
  for await (const item of items) {
    yield separator + JSON.stringify(item)
    separator = ','
  }
  yield `],"total":${total},"nextCursor":${JSON.stringify(nextCursor)}}`
}
