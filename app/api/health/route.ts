import pTimeout from 'p-timeout'
import { log } from '@/lib/core/log'
import { databaseNow } from '@/lib/db/clock'
import { getRuntime } from '@/lib/runtime/runtime'

export const dynamic = 'force-dynamic'

const PATIENCE_MS = 10_000
const headers = { 'cache-control': 'no-store' }

export async function GET(): Promise<Response> {
  try {
    const { db } = await getRuntime()
    await pTimeout(databaseNow(db.client), { milliseconds: PATIENCE_MS })
    return Response.json({ ok: true }, { headers })
  } catch (err) {
    log.error({ err }, 'health check failed')
    return Response.json({ ok: false, reason: 'The database is not answering.' }, { status: 503, headers })
  }
}
