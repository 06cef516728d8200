import { findDatabaseFault } from '@/lib/platform/db/database-fault'
import { log } from '@/lib/platform/log'
import { getRuntime } from '@/lib/platform/runtime'

export const dynamic = 'force-dynamic'

export async function GET(): Promise<Response> {
  const reason = await findUnhealthyReason()
  return Response.json(
    { ok: !reason, reason },
    { status: reason ? 503 : 200, headers: { 'cache-control': 'no-store' } },
  )
}

async function findUnhealthyReason(): Promise<string | undefined> {
  try {
    return (await findDatabaseFault(await getRuntime()))?.message
  } catch (err) {
    log.error({ err }, 'health check failed')
    return 'The database is not answering.'
  }
}
