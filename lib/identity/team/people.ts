import { z } from 'zod'
import type { Actor } from '@/lib/identity/access/actor'
import type { AuditAction } from '@/lib/identity/audit/actions'
import { recordEvent } from '@/lib/identity/audit/record'
import type { Prisma, Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { pagingSchema } from '@/lib/platform/paging'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, isUuid, lineSchema } from '@/lib/platform/schemas'
import { searchForm } from '@/lib/platform/searchable'
import { PERSON_FIELDS, type Person } from './authority'

export const userIdSchema = z.strictObject({ userId: idSchema })

export const listPeopleSchema = pagingSchema.extend({
  q: lineSchema(LIMITS.emailLength).optional().describe('Part of a name or an email'),
})

const BY_NAME = new Intl.Collator('en', { numeric: true })

export function byName(a: { name: string }, b: { name: string }): number {
  return BY_NAME.compare(a.name, b.name)
}

/**
 * Finds people, sorted by name. Sorting and searching happen here, since the two databases order and fold letters
 * differently.
 */
export async function findPeople(db: Queryable, where: Prisma.UserWhereInput, q = ''): Promise<Person[]> {
  const people = await db.user.findMany({ where, select: PERSON_FIELDS, orderBy: { email: 'asc' } })
  const sought = searchForm(q)
  return people.filter(({ name, email }) => searchForm(`${name} ${email}`).includes(sought)).sort(byName)
}

export async function findPerson(db: Queryable, id: string | null): Promise<Person | null> {
  return id && isUuid(id) ? db.user.findUnique({ where: { id }, select: PERSON_FIELDS }) : null
}

export async function requirePerson(db: Queryable, id: string | null): Promise<Person> {
  const person = await findPerson(db, id)
  if (!person) throw new Refusal('NOT_FOUND', 'There is no such account. It may have been deleted.')
  return person
}

/** Records an event about an account in every workspace that the account may enter, since it belongs to no single one. */
export async function recordForPerson(
  tx: Queryable,
  actor: Actor,
  person: Person,
  action: AuditAction,
  more: Record<string, unknown> = {},
): Promise<void> {
  const where = person.isSiteAdmin ? {} : { id: { in: person.memberships.map(({ workspaceId }) => workspaceId) } }
  const details = { name: person.name, email: person.email, ...more }
  for (const workspace of await tx.workspace.findMany({ where, select: { id: true } })) {
    await recordEvent(tx, { actor, workspace }, { action, details })
  }
}
