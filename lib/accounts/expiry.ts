import type { Actor } from '@/lib/access/actor'
import { Refusal } from '@/lib/core/refusal'
import type { Queryable } from '@/lib/db/sql'

/** When the actor's own authority ends, if it is a token that expires. */
export async function expiryOf(db: Queryable, actor: Actor): Promise<Date | null> {
  const token = actor.type === 'token' ? await db.apiToken.findUnique({ where: { id: actor.id } }) : null
  return token?.expiresAt ?? null
}

export function requireAhead(expiresAt: Date, now: Date): void {
  if (expiresAt <= now) throw new Refusal('TIME_IN_PAST', 'expiresAt: That time has passed. Choose a later one.')
}
