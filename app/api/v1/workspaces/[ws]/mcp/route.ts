import { respond } from '@/lib/api/respond'
import { serveMcp } from '@/lib/mcp/serve-mcp'
import { getRuntime } from '@/lib/runtime/runtime'

/** Next.js answers GET and DELETE with 405, which is how the protocol says that a server has no sessions. */
export function POST(request: Request, { params }: { params: Promise<{ ws: string }> }): Promise<Response> {
  return respond(async () => serveMcp(await getRuntime(), (await params).ws, request))
}
