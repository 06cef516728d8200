import type { Context } from '@/lib/identity/access/context'
import type { Queryable } from '@/lib/platform/db/sql'

/** Makes several operations share one transaction. Not for any that runs a hook, or reads outside its own. */
export function inOneTransaction<Result>(
  ctx: Context,
  work: (joined: Context, tx: Queryable) => Promise<Result>,
): Promise<Result> {
  return ctx.db.transaction((tx) => work({ ...ctx, db: { ...ctx.db, transaction: (step) => step(tx) } }, tx))
}
