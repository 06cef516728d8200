import { z } from 'zod'

const causeSchema = z.object({ originalCode: z.string(), originalMessage: z.string() })

/** Prisma wraps the driver's error for a statement, and passes it on bare for a commit. */
const driverErrorSchema = z.union([
  z
    .object({ meta: z.object({ driverAdapterError: z.object({ cause: causeSchema }) }) })
    .transform((error) => error.meta.driverAdapterError.cause),
  z.object({ cause: causeSchema }).transform((error) => error.cause),
])

function sqlState(error: unknown): string {
  return driverErrorSchema.safeParse(error).data?.originalCode ?? ''
}

/** The statement gave up waiting for a lock, or was chosen to break a deadlock. */
export function isLockFailure(error: unknown): boolean {
  return ['55P03', '40P01'].includes(sqlState(error))
}

/** What PostgreSQL said, if it refused the data itself: a bad value, a broken constraint or a trigger's exception. */
export function dataErrorMessage(error: unknown): string | undefined {
  return /^(22|23|P0)/.test(sqlState(error)) ? driverErrorSchema.parse(error).originalMessage : undefined
}
