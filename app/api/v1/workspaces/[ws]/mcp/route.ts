import { serveMcp } from '@/lib/api/mcp/serve-mcp'
import { respond } from '@/lib/api/rest/respond'
import { getRuntime } from '@/lib/platform/runtime'

/** Next.js answers GET and DELETE with 405, which is how the protocol says that a server has no sessions. */
export function POST(request: Request, { params }: { params: Promise<{ ws: string }> }): Promise<Response> {
  return respond(async () => serveMcp(await getRuntime(), (await params).ws, request))
}
