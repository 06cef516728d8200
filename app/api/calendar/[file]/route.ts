import { respond } from '@/lib/api/rest/respond'
import { readFeed } from '@/lib/planning/read-feed'
import { getRuntime } from '@/lib/platform/runtime'

const HEADERS = {
  'Content-Type': 'text/calendar; charset=utf-8',
  'Cache-Control': 'private, no-store',
  'X-Robots-Tag': 'noindex',
}

export function GET(_request: Request, { params }: { params: Promise<{ file: string }> }): Promise<Response> {
  return respond(async () => {
    const secret = (await params).file.replace(/\.ics$/, '')
    return new Response(await readFeed(await getRuntime(), secret), { headers: HEADERS })
  })
}
