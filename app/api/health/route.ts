import pTimeout from 'p-timeout'
import { log } from '@/lib/core/log'
import { databaseNow } from '@/lib/db/clock'
import type { Database } from '@/lib/db/database'
import { describeMissingMigrations } from '@/lib/db/missing-migrations'
import { getRuntime } from '@/lib/runtime/runtime'

export const dynamic = 'force-dynamic'

const PATIENCE_MS = 10_000
const headers = { 'cache-control': 'no-store' }

export async function GET(): Promise<Response> {
  try {
    const { db } = await getRuntime()
    const reason = await pTimeout(findFault(db), { milliseconds: PATIENCE_MS })
    if (reason) return Response.json({ ok: false, reason }, { status: 503, headers })
    return Response.json({ ok: true }, { headers })
  } catch (err) {
    log.error({ err }, 'health check failed')
    return Response.json({ ok: false, reason: 'The database is not answering.' }, { status: 503, headers })
  }
}

async function findFault(db: Database): Promise<string | undefined> {
  const missing = await describeMissingMigrations(db)
  // The clock is a function that the first migration makes.
  if (!missing) await databaseNow(db.client)
  return missing
}
