import { DatabaseError } from 'pg'
import { z } from 'zod'
import { messageOf } from '@/lib/platform/refusal'

/** Why a reachable database refuses writes, by SQLSTATE. `PT001` is raised by the function `require_release`. */
const UNWRITABLE_CAUSES = { '53100': 'disk_full', '25006': 'read_only', PT001: 'release_too_old' } as const

export type UnwritableCause = (typeof UNWRITABLE_CAUSES)[keyof typeof UNWRITABLE_CAUSES]

/** The code and the message are PostgreSQL's, and absent if the server never answered. */
const causeSchema = z.object({
  kind: z.string(),
  originalCode: z.string().optional(),
  originalMessage: z.string().optional(),
})

/** Prisma wraps the driver's error for a statement, and passes it on bare for a commit. */
const driverErrorSchema = z.union([
  z
    .object({ meta: z.object({ driverAdapterError: z.object({ cause: causeSchema }) }) })
    .transform((error) => error.meta.driverAdapterError.cause),
  z.object({ cause: causeSchema }).transform((error) => error.cause),
])

/** The adapter's names for a connection that was reset or timed out. */
const LOST_CONNECTION_KINDS = ['ConnectionClosed', 'SocketTimeout']

/** `DatabaseUnavailable` and the errors of an open socket, where the adapter has not wrapped them. */
const socketErrorSchema = z.object({
  code: z.enum(['ETIMEDOUT', 'ECONNRESET', 'EHOSTUNREACH', 'ENETUNREACH', 'EPIPE']),
})

/** `pg` gives no code for a connection that has ended. */
const CONNECTION_ENDED = /^Connection terminated unexpectedly$|^Client has encountered a connection error/

/** Any failure to connect, or a wait that passed its limit. It is known by its code, which survives bundling and Prisma. */
export class DatabaseUnavailable extends Error {
  readonly code = 'ETIMEDOUT'
}

function sqlState(error: unknown): string {
  return (error instanceof DatabaseError ? error.code : driverErrorSchema.safeParse(error).data?.originalCode) ?? ''
}

/** Whether a statement gave up waiting for a lock, or was chosen to break a deadlock. */
export function isLockFailure(error: unknown): boolean {
  return ['55P03', '40P01'].includes(sqlState(error))
}

/** Whether `wait_for_instant` or `release_leases_at` found that a lease is no longer held. */
export function isLostLease(error: unknown): boolean {
  return sqlState(error) === 'PT002'
}

/** Whether the database or its pooler is down, starting, stopping, out of connections or unreachable. */
export function isOutage(error: unknown): boolean {
  return (
    /^(08|53300|57P0[123])/.test(sqlState(error)) ||
    LOST_CONNECTION_KINDS.includes(driverErrorSchema.safeParse(error).data?.kind ?? '') ||
    socketErrorSchema.safeParse(error).success ||
    CONNECTION_ENDED.test(messageOf(error))
  )
}

/** Why the database refused a write, if the error is such a refusal. */
export function whyUnwritable(error: unknown): UnwritableCause | undefined {
  return (UNWRITABLE_CAUSES as Record<string, UnwritableCause>)[sqlState(error)]
}

/**
 * Swallows a refused write. Use it for bookkeeping that must not keep a read from working on a full or read-only
 * database.
 */
export function ignoreUnwritable(error: unknown): undefined {
  if (!whyUnwritable(error)) throw error
}

/** Whether the connection limit of the server, a role, a database or PgBouncer has been reached. */
export function isOutOfConnections(error: unknown): boolean {
  return sqlState(error) === '53300' || (sqlState(error) === '08P01' && /^no more connections/.test(messageOf(error)))
}

/** What PostgreSQL said, if it refused the data itself: a bad value, a broken constraint or a trigger's exception. */
export function dataErrorMessage(error: unknown): string | undefined {
  return /^(22|23|P0)/.test(sqlState(error)) ? driverErrorSchema.parse(error).originalMessage : undefined
}
