import type { Context } from '@/lib/identity/access/context'
import type { Queryable } from '@/lib/platform/db/sql'

/** Makes several operations share one transaction. None of them may run a hook, or read outside its transaction. */
export function inOneTransaction<Result>(
  ctx: Context,
  work: (joined: Context, tx: Queryable) => Promise<Result>,
): Promise<Result> {
  return ctx.db.transaction((tx) => work({ ...ctx, db: { ...ctx.db, transaction: (step) => step(tx) } }, tx))
}
