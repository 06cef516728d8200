import { z } from 'zod'
import { abilitySchema } from '@/lib/identity/access/abilities'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { forbidIf, hasAllAbilities, requireMayGrant } from '@/lib/identity/access/permissions'
import { recordEvent } from '@/lib/identity/audit/record'
import type { Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, listSchema, nameSchema } from '@/lib/platform/schemas'
import type { Authority } from './authority'
import { changeTeam, requireAdminLeft } from './change-team'
import { requireRole, roleView, roleViewSchema, WITH_ROLE_COUNTS, type RoleView } from './roles'

const createRoleSchema = z.strictObject({
  name: nameSchema,
  abilities: listSchema(abilitySchema, LIMITS.roleAbilities),
})

export const createRole = operation({
  input: createRoleSchema,
  output: roleViewSchema,
  http: { method: 'POST', path: '/roles', summary: 'Create a role', status: 201 },
  desk: 'action',
  async run(ctx, input): Promise<RoleView> {
    const { name } = input
    const abilities = [...new Set(input.abilities)]
    const workspaceId = ctx.workspace.id
    return changeTeam(ctx, async (tx, by) => {
      requireMayGrant(by, abilities)
      if ((await tx.role.count({ where: { workspaceId } })) >= LIMITS.roles) {
        throw new Refusal('TOO_LARGE', `A workspace has at most ${LIMITS.roles} roles. Delete one that is not in use.`)
      }
      await requireFreeName(tx, workspaceId, name)
      const role = await tx.role.create({ data: { workspaceId, name, abilities }, include: WITH_ROLE_COUNTS })
      await recordEvent(tx, ctx, { action: 'role.created', details: { name, abilities } })
      return roleView(role)
    })
  },
})

/** Renames a role or changes its abilities, which holds for its members and their tokens from their next request. */
export const updateRole = operation({
  input: createRoleSchema.partial().extend({
    roleId: idSchema,
    expectedAbilities: createRoleSchema.shape.abilities
      .optional()
      .describe(
        'What the role held when it was read, so that a stale form cannot bring back what a colleague took away',
      ),
  }),
  output: roleViewSchema,
  http: {
    method: 'PATCH',
    path: '/roles/{roleId}',
    summary: 'Rename a role or change its abilities',
    description: 'It answers CONFLICT if the role no longer holds exactly expectedAbilities.',
  },
  desk: 'action',
  async run(ctx, input): Promise<RoleView> {
    return changeTeam(ctx, async (tx, by) => {
      const role = await requireOwnRole(tx, ctx, by, input.roleId)
      const { name = role.name, expectedAbilities = role.abilities } = input
      const abilities = [...new Set(input.abilities ?? role.abilities)]
      requireMayGrant(by, abilities)
      if (without(expectedAbilities, role.abilities).length + without(role.abilities, expectedAbilities).length > 0) {
        throw new Refusal('CONFLICT', 'Someone has changed this role since you opened it. Open it again.')
      }
      const [added, removed] = [without(abilities, role.abilities), without(role.abilities, abilities)]
      if (name === role.name && added.length + removed.length === 0) return role

      await requireFreeName(tx, ctx.workspace.id, name, role.id)
      const updated = await tx.role.update({
        where: { id: role.id },
        data: { name, abilities },
        include: WITH_ROLE_COUNTS,
      })
      await requireAdminLeft(tx, ctx.workspace.id)
      await recordEvent(tx, ctx, { action: 'role.updated', details: { name, formerName: role.name, added, removed } })
      return roleView(updated)
    })
  },
})

export const deleteRole = operation({
  input: z.strictObject({ roleId: idSchema }),
  output: roleViewSchema,
  http: {
    method: 'DELETE',
    path: '/roles/{roleId}',
    summary: 'Delete a role that is not in use',
    description: 'It answers CONFLICT while a member or an invitation has the role.',
  },
  desk: 'action',
  async run(ctx, { roleId }): Promise<RoleView> {
    return changeTeam(ctx, async (tx, by) => {
      const role = await requireOwnRole(tx, ctx, by, roleId)
      if (role.members > 0) throw new Refusal('CONFLICT', 'Members still have this role. Give them another first.')
      if (role.invitations > 0) throw new Refusal('CONFLICT', 'Invitations still name this role. Revoke them first.')
      await tx.role.delete({ where: { id: role.id } })
      await recordEvent(tx, ctx, { action: 'role.deleted', details: { name: role.name, abilities: role.abilities } })
      return role
    })
  },
})

async function requireOwnRole(tx: Queryable, ctx: Context, by: Authority, roleId: string): Promise<RoleView> {
  const role = await requireRole(tx, ctx, roleId)
  forbidIf(
    hasAllAbilities(by, role.abilities) ? null : 'This role holds abilities that you do not, so you cannot change it.',
  )
  return role
}

async function requireFreeName(tx: Queryable, workspaceId: string, name: string, ownId?: string): Promise<void> {
  const others = await tx.role.findMany({ where: { workspaceId, id: { not: ownId } }, select: { name: true } })
  const taken = others.find((other) => other.name.toLowerCase() === name.toLowerCase())
  if (taken) throw new Refusal('CONFLICT', `Another role is called "${taken.name}". Choose a different name.`)
}

function without(abilities: string[], others: string[]): string[] {
  return abilities.filter((ability) => !others.includes(ability))
}
