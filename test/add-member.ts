import type { Context } from '@/lib/identity/access/context'

/** Gives an existing user the named role. In the product, only an invitation does. */
export async function addMember({ db, workspace }: Context, { userId, role }: { userId: string; role: string }) {
  const workspaceId = workspace.id
  const { id: roleId } = await db.client.role.findFirstOrThrow({ where: { workspaceId, name: role } })
  await db.client.membership.create({ data: { workspaceId, userId, roleId } })
}
