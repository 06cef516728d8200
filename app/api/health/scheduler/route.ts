import { json, respond } from '@/lib/api/rest/respond'
import { getRuntime } from '@/lib/platform/runtime'
import { schedulerHealth } from '@/lib/publishing/deployments/scheduler-health'

export const dynamic = 'force-dynamic'

export function GET(): Promise<Response> {
  return respond(async () => {
    const health = await schedulerHealth(await getRuntime())
    return json(health, health.ok ? 200 : 503)
  })
}
