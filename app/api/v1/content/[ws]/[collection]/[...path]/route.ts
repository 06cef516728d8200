import { JSON_TYPE, respondOpenly } from '@/app/api/v1/content/respond-openly'
import { readQuery } from '@/lib/api/read-input'
import { parse } from '@/lib/core/parse'
import { getPage } from '@/lib/delivery/find-page'
import { localeQuerySchema } from '@/lib/delivery/locales'
import { revalidated } from '@/lib/delivery/revalidated'
import { openSite } from '@/lib/delivery/site'
import { getRuntime } from '@/lib/runtime/runtime'

export { preflight as OPTIONS } from '@/app/api/v1/content/respond-openly'

interface Route {
  params: Promise<{ ws: string; collection: string; path: string[] }>
}

export function GET(request: Request, { params }: Route): Promise<Response> {
  return respondOpenly(async () => {
    const { ws, collection, path } = await params
    const { locale } = parse(localeQuerySchema, readQuery(request))
    const site = await openSite(await getRuntime(), ws)
    const page = await getPage(site, { collection, path: path.join('/'), locale })
    return revalidated(request, JSON.stringify(page), JSON_TYPE)
  })
}
