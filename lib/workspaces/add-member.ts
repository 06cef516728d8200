import type { Context } from '@/lib/access/context'
import { requireAbility, requireHeld } from '@/lib/access/permissions'
import { record } from '@/lib/audit/record'
import { Refusal } from '@/lib/core/refusal'
import { isUuid } from '@/lib/core/schemas'

export interface Member {
  userId: string
  name: string
  email: string
  role: string
}

/** Gives an existing user the named role, which may hold no more than the actor does. */
export async function addMember(
  ctx: Context,
  { userId, role: roleName }: Pick<Member, 'userId' | 'role'>,
): Promise<Member> {
  requireAbility(ctx, 'workspace.manage')
  const workspaceId = ctx.workspace.id
  return ctx.db.transaction(async (tx) => {
    const role = await tx.role.findFirst({ where: { workspaceId, name: roleName } })
    if (!role)
      throw new Refusal('NOT_FOUND', `This workspace has no role called "${roleName}". Choose one of its roles.`)
    requireHeld(ctx, role.abilities)

    const user = isUuid(userId) ? await tx.user.findUnique({ where: { id: userId } }) : null
    if (!user) throw new Refusal('NOT_FOUND', 'There is no such user. Their account may have been removed.')

    const { count } = await tx.membership.createMany({
      data: { workspaceId, userId, roleId: role.id },
      skipDuplicates: true,
    })
    if (count === 0) throw new Refusal('CONFLICT', `${user.name} is a member already.`)

    const member = { userId, name: user.name, email: user.email, role: role.name }
    await record(tx, ctx, { action: 'member.added', details: member })
    return member
  })
}
