import { bearerOf } from '@/lib/api/rest/bearer'
import { respond } from '@/lib/api/rest/respond'
import { readMetrics } from '@/lib/events/read-metrics'
import { requireOperatorSecret } from '@/lib/identity/accounts/secrets'
import { getRuntime } from '@/lib/platform/runtime'

export const dynamic = 'force-dynamic'

export function GET(request: Request): Promise<Response> {
  return respond(async () => {
    const runtime = await getRuntime()
    requireOperatorSecret(runtime.settings, 'metricsSecret', bearerOf(request))
    return new Response(await readMetrics(runtime), {
      headers: { 'Content-Type': 'text/plain; version=0.0.4; charset=utf-8', 'Cache-Control': 'no-store' },
    })
  })
}
