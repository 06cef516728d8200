import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import type { Prisma, Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { isUuid } from '@/lib/platform/schemas'
import { isAdminRole } from './authority'
import { requireManager } from './change-team'
import { byName } from './people'

export const roleViewSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    abilities: z.array(z.string()),
    admin: z.boolean().describe('It holds every ability'),
    members: z.int(),
    invitations: z.int(),
  })
  .meta({ id: 'Role' })

export type RoleView = z.output<typeof roleViewSchema>

export const WITH_ROLE_COUNTS = { _count: { select: { memberships: true, links: true } } } as const

export function roleView(role: Prisma.RoleGetPayload<{ include: typeof WITH_ROLE_COUNTS }>): RoleView {
  const { id, name, abilities, _count: uses } = role
  return { id, name, abilities, admin: isAdminRole(role), members: uses.memberships, invitations: uses.links }
}

export const listRoles = operation({
  output: z.array(roleViewSchema),
  http: { method: 'GET', path: '/roles', summary: 'List roles' },
  desk: 'query',
  async run(ctx): Promise<RoleView[]> {
    await requireManager(ctx.db.client, ctx)
    const roles = await ctx.db.client.role.findMany({
      where: { workspaceId: ctx.workspace.id },
      include: WITH_ROLE_COUNTS,
    })
    return roles.map(roleView).sort(byName)
  },
})

export async function requireRole(tx: Queryable, { workspace }: Context, id: string): Promise<RoleView> {
  const role =
    isUuid(id) && (await tx.role.findFirst({ where: { id, workspaceId: workspace.id }, include: WITH_ROLE_COUNTS }))
  if (!role) throw new Refusal('NOT_FOUND', 'This workspace has no such role. It may have been deleted.')
  return roleView(role)
}
