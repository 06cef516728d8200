import { DatabaseError } from 'pg'
import { z } from 'zod'
import { messageOf } from '@/lib/platform/refusal'

/** By SQLSTATE. The last is raised by `require_release`. */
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

const NO_CONNECTION = ['DatabaseNotReachable', 'ConnectionClosed', 'SocketTimeout', 'TooManyConnections']

/** Prisma passes these on as they are. So it does a refusal by a host with several addresses, such as localhost. */
const unreachableSchema = z.object({
  code: z.enum(['ECONNREFUSED', 'ETIMEDOUT', 'EHOSTUNREACH', 'ENETUNREACH', 'EAI_AGAIN', 'EPIPE']),
})

/** `pg` gives no code for a connection that has ended. */
const CONNECTION_ENDED = /^Connection terminated unexpectedly$|^Client has encountered a connection error/

/** No connection could be had, or a wait passed its limit. The code is what tells it from a fault, in any bundle and through Prisma. */
export class DatabaseUnavailable extends Error {
  readonly code = 'ETIMEDOUT'
}

function sqlState(error: unknown): string {
  return (error instanceof DatabaseError ? error.code : driverErrorSchema.safeParse(error).data?.originalCode) ?? ''
}

/** The statement gave up waiting for a lock, or was chosen to break a deadlock. */
export function isLockFailure(error: unknown): boolean {
  return ['55P03', '40P01'].includes(sqlState(error))
}

/** The database or its pooler is down, starting, stopping, full or out of reach. */
export function isOutage(error: unknown): boolean {
  return (
    /^(08|57P0[123])/.test(sqlState(error)) ||
    NO_CONNECTION.includes(driverErrorSchema.safeParse(error).data?.kind ?? '') ||
    unreachableSchema.safeParse(error).success ||
    CONNECTION_ENDED.test(messageOf(error))
  )
}

/** Why a database that answers would not store a change, if that is the error. */
export function whyUnwritable(error: unknown): UnwritableCause | undefined {
  return (UNWRITABLE_CAUSES as Record<string, UnwritableCause>)[sqlState(error)]
}

/** For the `catch` of a note taken in passing, without which reading can go on. */
export function ignoreUnwritable(error: unknown): undefined {
  if (!whyUnwritable(error)) throw error
}

/** The server's limit on connections has been reached, or a role's or a database's, or PgBouncer's. */
export function isOutOfConnections(error: unknown): boolean {
  return sqlState(error) === '53300' || (sqlState(error) === '08P01' && /^no more connections/.test(messageOf(error)))
}

/** What PostgreSQL said, if it refused the data itself: a bad value, a broken constraint or a trigger's exception. */
export function dataErrorMessage(error: unknown): string | undefined {
  return /^(22|23|P0)/.test(sqlState(error)) ? driverErrorSchema.parse(error).originalMessage : undefined
}
