import { z } from 'zod'
import { Refusal } from '@/lib/core/refusal'
import { nameSchema } from '@/lib/core/schemas'
import type { Queryable } from '@/lib/db/sql'
import type { Runtime } from '@/lib/runtime/runtime'
import type { Person } from './authority'
import type { Caller } from './change-team'
import { recordForPerson, requirePerson } from './people'

export const renameSelfSchema = z.strictObject({ name: nameSchema })

export async function requireSelf(db: Queryable, { actor }: Caller): Promise<Person> {
  if (actor.type !== 'user')
    throw new Refusal('FORBIDDEN', "A token cannot act on its owner's account. Sign in instead.")
  return requirePerson(db, actor.userId)
}

/** Versions, schedules and audit rows keep the name that they were made under. */
export async function renameSelf(
  { db }: Runtime,
  caller: Caller,
  { name }: z.output<typeof renameSelfSchema>,
): Promise<void> {
  await db.transaction(async (tx) => rename(tx, caller, await requireSelf(tx, caller), name))
}

export async function rename(tx: Queryable, { actor }: Caller, person: Person, name: string): Promise<void> {
  if (name === person.name) return
  await tx.user.updateMany({ where: { id: person.id }, data: { name } })
  await recordForPerson(tx, actor, person, 'user.renamed', { name, formerName: person.name })
}
