import { bearerOf } from '@/lib/api/bearer'
import { respond } from '@/lib/api/respond'
import { requireMetricsSecret } from '@/lib/metrics/metrics-secret'
import { readMetrics } from '@/lib/metrics/read-metrics'
import { getRuntime } from '@/lib/runtime/runtime'

export const dynamic = 'force-dynamic'

export function GET(request: Request): Promise<Response> {
  return respond(async () => {
    const { db, settings } = await getRuntime()
    requireMetricsSecret(settings, bearerOf(request))
    return new Response(await readMetrics(db.client), {
      headers: { 'Content-Type': 'text/plain; version=0.0.4; charset=utf-8', 'Cache-Control': 'no-store' },
    })
  })
}
