import { fragment, queryOne, sql, type Queryable } from '@/lib/platform/db/sql'

const CLAIM_SECONDS = 60
const RETRY_SECONDS = [15, 30, 60, 120]
const LONGEST_RETRY_SECONDS = 300

/** About a day of retries. */
export const MAX_ATTEMPTS = 290

/** When a mailbox may next be sent. `least` and `greatest` ignore a null. */
export const mailReadyAt = fragment((m) => sql`greatest(least(${m}.quiet_at, ${m}.deadline), ${m}.held_until)`)

/** One worker's right to send one person their mail. */
export interface MailboxClaim {
  workspaceId: string
  userId: string
  claim: string
  attempts: number
}

/** Milliseconds until a mailbox is ready, or null if there is none. */
export async function msUntilMail(db: Queryable): Promise<number | null> {
  const statement = sql`SELECT 1000 * extract(epoch FROM min(${mailReadyAt('mailboxes')}) - utc_now())::float8 AS ms FROM mailboxes`
  return (await queryOne<{ ms: number | null }>(db, statement)).ms
}

/**
 * Claims mailboxes that are ready, and counts the attempt beforehand. If the worker dies, another takes over when the
 * claim expires.
 */
export function claimMailboxes(db: Queryable, limit: number): Promise<MailboxClaim[]> {
  return db.$queryRaw`
    WITH ready AS MATERIALIZED (
      SELECT user_id, workspace_id FROM mailboxes WHERE ${mailReadyAt('mailboxes')} <= (SELECT utc_now())
      ORDER BY ${mailReadyAt('mailboxes')} LIMIT ${limit} FOR UPDATE SKIP LOCKED
    )
    UPDATE mailboxes m SET claim = gen_random_uuid(), attempts = attempts + 1, quiet_at = utc_now(), deadline = NULL,
      held_until = utc_now() + ${CLAIM_SECONDS} * interval '1 second'
    FROM ready WHERE (m.user_id, m.workspace_id) = (ready.user_id, ready.workspace_id)
    RETURNING m.workspace_id AS "workspaceId", m.user_id AS "userId", claim, attempts`
}

export async function retryLater(db: Queryable, { userId, claim, attempts }: MailboxClaim): Promise<void> {
  const seconds = RETRY_SECONDS[attempts - 1] ?? LONGEST_RETRY_SECONDS
  await db.$executeRaw`
    UPDATE mailboxes SET held_until = utc_now() + ${seconds} * interval '1 second'
    WHERE user_id = ${userId}::uuid AND claim = ${claim}::uuid`
}

/** Deletes the mailbox, unless more notices joined it during the attempt. */
export async function releaseMailbox(db: Queryable, { userId, claim }: MailboxClaim): Promise<void> {
  const mine = sql`user_id = ${userId}::uuid AND claim = ${claim}::uuid`
  await db.$executeRaw`DELETE FROM mailboxes WHERE ${mine} AND deadline IS NULL`
  await db.$executeRaw`UPDATE mailboxes SET claim = NULL, held_until = NULL, attempts = 0 WHERE ${mine}`
}
