import type { Context } from '@/lib/access/context'
import { databaseNow } from '@/lib/db/clock'

export interface DeskStatus {
  /** The database's clock. */
  now: string
}

/** What the shell shows on every screen. */
export async function deskStatus(ctx: Context): Promise<DeskStatus> {
  return { now: (await databaseNow(ctx.db.client)).toISOString() }
}
