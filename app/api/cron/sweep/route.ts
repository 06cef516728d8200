import { sweepInRequest } from '@/cron/sweep-in-request'
import { bearerOf } from '@/lib/api/rest/bearer'
import { fail, respond } from '@/lib/api/rest/respond'
import { requireOperatorSecret } from '@/lib/identity/accounts/secrets'
import { getRuntime } from '@/lib/platform/runtime'

/** The limit also covers the wait for coming slots, which goes on after the response. */
export const maxDuration = 300

export function GET(request: Request): Promise<Response> {
  return respond(async () => {
    const runtime = await getRuntime()
    requireOperatorSecret(runtime.settings, 'cronSecret', bearerOf(request))
    const answer = await (runtime.callSweep?.() ?? sweepInRequest(runtime))
    return 'failure' in answer ? fail(answer.failure) : answer
  })
}

/** Vercel Cron sends GET, and Vercel Schedules sends POST. */
export const POST = GET
