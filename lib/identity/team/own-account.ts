import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { mayManage } from '@/lib/identity/access/permissions'
import { NO_PASSWORD } from '@/lib/identity/accounts/passwords'
import type { Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { namedSchema, nameSchema } from '@/lib/platform/schemas'
import type { Person } from './authority'
import type { Caller } from './change-team'
import { recordForPerson, requirePerson } from './people'

/** The actor's own account. A token needs `workspace.manage` to reach its owner's, so that a narrow token cannot. */
export async function requireSelf(db: Queryable, { actor, abilities }: Context): Promise<Person> {
  if (!actor.userId || (actor.type !== 'user' && !mayManage({ abilities }))) {
    throw new Refusal(
      'FORBIDDEN',
      "Only a token with workspace.manage can act on its owner's account. Sign in instead.",
    )
  }
  return requirePerson(db, actor.userId)
}

export async function hasPassword(db: Queryable, userId: string): Promise<boolean> {
  return (await db.user.count({ where: { id: userId, passwordHash: { not: NO_PASSWORD } } })) > 0
}

/** Renames the actor's account. Versions, schedules and events keep the name that they were made under. */
export const renameOwnAccount = operation({
  input: z.strictObject({ name: nameSchema }),
  output: namedSchema,
  http: { method: 'PATCH', path: '/account', summary: "Rename the account of the token's owner" },
  desk: 'action',
  run(ctx, { name }): Promise<Pick<Person, 'id' | 'name'>> {
    return ctx.db.transaction(async (tx) => {
      const person = await requireSelf(tx, ctx)
      await renamePerson(tx, ctx, person, name)
      return { id: person.id, name }
    })
  },
})

export async function renamePerson(tx: Queryable, { actor }: Caller, person: Person, name: string): Promise<void> {
  if (name === person.name) return
  await tx.user.updateMany({ where: { id: person.id }, data: { name } })
  await recordForPerson(tx, actor, person, 'user.renamed', { name, formerName: person.name })
}
