import { JSON_TYPE, respondWithCors } from '@/app/api/v1/content/cors'
import { readQuery } from '@/lib/api/rest/read-input'
import { parseInput } from '@/lib/platform/parse'
import { getRuntime } from '@/lib/platform/runtime'
import { getPage } from '@/lib/reading/site/find-page'
import { openHostedSite } from '@/lib/reading/site/hosted-site'
import { localeQuerySchema } from '@/lib/reading/site/locales'
import { respondWithEtag } from '@/lib/reading/site/respond-with-etag'

export { preflight as OPTIONS } from '@/app/api/v1/content/cors'

interface Route {
  params: Promise<{ ws: string; collection: string; path: string[] }>
}

export function GET(request: Request, { params }: Route): Promise<Response> {
  return respondWithCors(async () => {
    const { ws, collection, path } = await params
    const { locale } = parseInput(localeQuerySchema, readQuery(request))
    const site = await openHostedSite(await getRuntime(), ws)
    const page = await getPage(site, { collection, path: path.join('/'), locale })
    return respondWithEtag(request, JSON.stringify(page), JSON_TYPE)
  })
}
