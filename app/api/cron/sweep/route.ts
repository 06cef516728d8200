import { sweepForCall } from '@/cron/sweep-in-request'
import { requireOperatorSecret } from '@/lib/accounts/operator-secret'
import { bearerOf } from '@/lib/api/bearer'
import { respond } from '@/lib/api/respond'
import { getRuntime } from '@/lib/runtime/runtime'

/** Includes the wait for coming slots, after the answer. */
export const maxDuration = 300

export function GET(request: Request): Promise<Response> {
  return respond(async () => {
    const runtime = await getRuntime()
    requireOperatorSecret(runtime.settings, 'cronSecret', bearerOf(request))
    return sweepForCall(runtime)
  })
}

/** Vercel Cron sends GET, and Vercel Schedules sends POST. */
export const POST = GET
