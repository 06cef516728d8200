import { currentPrincipal } from '@/app/auth'
import { IMAGE_HEADERS, PRIVATE_HEADERS } from '@/app/site/headers'
import { bearerOf } from '@/lib/api/rest/bearer'
import { respond } from '@/lib/api/rest/respond'
import { authenticateToken } from '@/lib/identity/accounts/authenticate-token'
import { getRuntime } from '@/lib/platform/runtime'
import { getImage } from '@/lib/reading/site/get-image'

export function GET(request: Request, { params }: { params: Promise<{ file: string }> }): Promise<Response> {
  return respond(async () => {
    const runtime = await getRuntime()
    const bearer = bearerOf(request)
    const identify = bearer ? () => authenticateToken(runtime, bearer) : currentPrincipal
    const { id, type, live, read } = await getImage(runtime, (await params).file.replace(/\.\w+$/, ''), identify)

    const headers = { ...IMAGE_HEADERS, 'Content-Type': type }
    if (!live) return new Response(await read(), { headers: { ...headers, ...PRIVATE_HEADERS } })

    // An image never changes, but a cache must ask each time, so that a takedown holds at once. The tag has a suffix
    // because caches may hold a copy with metadata under the bare id.
    const tag = `"${id}-stripped"`
    const cached = { ...headers, 'Cache-Control': 'no-cache', ETag: tag }
    if (request.headers.get('If-None-Match')?.includes(tag)) return new Response(null, { status: 304, headers: cached })
    return new Response(await read(), { headers: cached })
  })
}
