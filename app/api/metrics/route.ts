import { requireOperatorSecret } from '@/lib/accounts/operator-secret'
import { bearerOf } from '@/lib/api/bearer'
import { respond } from '@/lib/api/respond'
import { readMetrics } from '@/lib/metrics/read-metrics'
import { getRuntime } from '@/lib/runtime/runtime'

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
