import { queryOne, sql, type Queryable } from '@/lib/platform/db/sql'

const LEASE_SECONDS = 60
const RETRY_SECONDS = [15, 30, 60, 120]
const LONGEST_RETRY_SECONDS = 300

/** About a day of trying. */
export const MOST_ATTEMPTS = 290

/** `least` and `greatest` pass over a null. */
export const READY_AT = sql`greatest(least(quiet_at, deadline), held_until)`

/** The right to send one person their mail. */
export interface Claim {
  workspaceId: string
  userId: string
  claim: string
  attempts: number
}

/** Milliseconds until a mailbox is ready, or null if there is none. */
export async function msUntilMail(db: Queryable): Promise<number | null> {
  const statement = sql`SELECT 1000 * extract(epoch FROM min(${READY_AT}) - utc_now())::float8 AS ms FROM mailboxes`
  return (await queryOne<{ ms: number | null }>(db, statement)).ms
}

/** Counts each attempt before it is made. If its worker dies, another takes the mailbox when the lease ends. */
export function claimMailboxes(db: Queryable, limit: number): Promise<Claim[]> {
  return db.$queryRaw`
    WITH ready AS MATERIALIZED (
      SELECT user_id, workspace_id FROM mailboxes WHERE ${READY_AT} <= (SELECT utc_now())
      ORDER BY ${READY_AT} LIMIT ${limit} FOR UPDATE SKIP LOCKED
    )
    UPDATE mailboxes m SET claim = gen_random_uuid(), attempts = attempts + 1, quiet_at = utc_now(), deadline = NULL,
      held_until = utc_now() + ${LEASE_SECONDS} * interval '1 second'
    FROM ready WHERE (m.user_id, m.workspace_id) = (ready.user_id, ready.workspace_id)
    RETURNING m.workspace_id AS "workspaceId", m.user_id AS "userId", claim, attempts`
}

export async function retryLater(db: Queryable, { userId, claim, attempts }: Claim): Promise<void> {
  const seconds = RETRY_SECONDS[attempts - 1] ?? LONGEST_RETRY_SECONDS
  await db.$executeRaw`
    UPDATE mailboxes SET held_until = utc_now() + ${seconds} * interval '1 second'
    WHERE user_id = ${userId}::uuid AND claim = ${claim}::uuid`
}

/** Removes the mailbox, unless news came during the attempt. */
export async function releaseMailbox(db: Queryable, { userId, claim }: Claim): Promise<void> {
  const mine = sql`user_id = ${userId}::uuid AND claim = ${claim}::uuid`
  await db.$executeRaw`DELETE FROM mailboxes WHERE ${mine} AND deadline IS NULL`
  await db.$executeRaw`UPDATE mailboxes SET claim = NULL, held_until = NULL, attempts = 0 WHERE ${mine}`
}
