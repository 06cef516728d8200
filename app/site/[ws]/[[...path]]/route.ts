import { respondWithPage } from '@/app/site/respond-with-page'
import { serveSite } from '@/app/site/serve-site'
import { getRuntime } from '@/lib/platform/runtime'
import { openHostedSite } from '@/lib/reading/site/site'

interface Route {
  params: Promise<{ ws: string; path?: string[] }>
}

/** A route handler, because a React page can set no ETag and always ships scripts. */
export function GET(request: Request, { params }: Route): Promise<Response> {
  return respondWithPage(undefined, async () => {
    const { ws, path = [] } = await params
    return serveSite(await openHostedSite(await getRuntime(), ws), path, request)
  })
}
