import { json, respond } from '@/lib/api/respond'
import { schedulerHealth } from '@/lib/publishing/scheduler-health'
import { getRuntime } from '@/lib/runtime/runtime'

export const dynamic = 'force-dynamic'

export function GET(): Promise<Response> {
  return respond(async () => {
    const health = await schedulerHealth(await getRuntime())
    return json(health, health.ok ? 200 : 503)
  })
}
