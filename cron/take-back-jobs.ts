import type { Database } from '@/lib/platform/db/database'

/**
 * Frees what an earlier process held when it was killed, so that nothing waits for a lease to run out. Only for a
 * process that has the database to itself, and before it sweeps.
 */
export async function takeBackJobs(db: Database): Promise<void> {
  await db.transaction(async (tx) => {
    await tx.$executeRaw`UPDATE leases SET expires_at = utc_now(), token = token + 1 WHERE expires_at > utc_now()`
    await tx.$executeRaw`
      UPDATE webhook_deliveries SET claim = NULL, due_at = utc_now() WHERE claim IS NOT NULL AND due_at > utc_now()`
    await tx.$executeRaw`UPDATE mailboxes SET held_until = utc_now() WHERE held_until > utc_now()`
  })
}
