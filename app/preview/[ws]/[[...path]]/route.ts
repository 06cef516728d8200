import { currentPrincipal } from '@/app/auth'
import { readPreferences } from '@/app/preferences'
import { servePreview } from '@/app/preview/serve-preview'
import { redirectTo } from '@/app/site/headers'
import { respondWithPage } from '@/app/site/respond-with-page'
import { enterWorkspace } from '@/lib/identity/access/context'
import { getRuntime } from '@/lib/platform/runtime'

interface Route {
  params: Promise<{ ws: string; path?: string[] }>
}

export function GET(request: Request, { params }: Route): Promise<Response> {
  return respondWithPage(undefined, async () => {
    const principal = await currentPrincipal()
    const { pathname, search } = new URL(request.url)
    if (!principal) return redirectTo(`/login?${new URLSearchParams({ next: pathname + search })}`)
    const { ws, path = [] } = await params
    const ctx = await enterWorkspace(await getRuntime(), principal, ws)
    return servePreview(ctx, path, request, (await readPreferences()).zone)
  })
}
