import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import type { Person } from '@/lib/identity/team/authority'
import type { Prisma, Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { isUuid } from '@/lib/platform/schemas'
import { requirePlanner } from './may-plan'

/** The members, and the actor, who as a site administrator need not be one. */
function possibleOwners({ workspace, actor }: Context): Prisma.UserWhereInput {
  return {
    OR: [{ memberships: { some: { workspaceId: workspace.id } } }, { id: { in: actor.userId ? [actor.userId] : [] } }],
  }
}

/** The people whom a deliverable can be given to, by name. */
export const listOwners = operation({
  desk: 'query',
  async run(ctx): Promise<Pick<Person, 'id' | 'name'>[]> {
    requirePlanner(ctx)
    return ctx.db.client.user.findMany({
      where: possibleOwners(ctx),
      select: { id: true, name: true },
      orderBy: { name: 'asc' },
    })
  },
})

export async function requireOwners(db: Queryable, ctx: Context, ownerIds: string[]): Promise<void> {
  const ids = [...new Set(ownerIds)]
  const found = await db.user.count({ where: { id: { in: ids.filter(isUuid) }, ...possibleOwners(ctx) } })
  if (found < ids.length) throw new Refusal('VALIDATION', 'ownerId: Choose a member of this workspace as the owner.')
}
