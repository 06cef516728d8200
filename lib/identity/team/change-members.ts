import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { forbidIf, requireMayGrant } from '@/lib/identity/access/permissions'
import { recordEvent } from '@/lib/identity/audit/record'
import { idSchema } from '@/lib/platform/schemas'
import { whyNotChangeMember } from './authority'
import { changeTeam, requireAdminLeft } from './change-team'
import { memberView, memberViewSchema, requireMember, type MemberView } from './members'
import { revokeCredentials, revokedSchema, type Revoked } from './revoke-credentials'
import { requireRole } from './roles'

export const memberIdSchema = z.strictObject({ memberId: idSchema })

export const assignRole = operation({
  input: memberIdSchema.extend({ roleId: idSchema }),
  output: memberViewSchema,
  http: { method: 'PATCH', path: '/members/{memberId}', summary: "Change a member's role" },
  desk: 'action',
  async run(ctx, input): Promise<MemberView> {
    const workspaceId = ctx.workspace.id
    return changeTeam(ctx, async (tx, by) => {
      const { person, role: former } = await requireMember(tx, ctx, input.memberId)
      forbidIf(whyNotChangeMember(by, person, workspaceId))
      const role = await requireRole(tx, ctx, input.roleId)
      requireMayGrant(by, role.abilities)
      if (role.id === former.id) return memberView(person, role)

      await tx.membership.updateMany({ where: { workspaceId, userId: person.id }, data: { roleId: role.id } })
      await requireAdminLeft(tx, workspaceId)
      const details = { name: person.name, email: person.email, from: former.name, to: role.name }
      await recordEvent(tx, ctx, { action: 'member.role_changed', details })
      return memberView(person, role)
    })
  },
})

/**
 * Ends a membership, with the member's tokens and CI trusts, their calendar feed and the links made by or for them in this
 * workspace. What they scheduled stays armed, because it was authorized then.
 */
export const removeMember = operation({
  input: memberIdSchema,
  output: memberViewSchema.extend({ revoked: revokedSchema }),
  http: {
    method: 'DELETE',
    path: '/members/{memberId}',
    summary: 'Remove a member, and revoke their tokens, feeds and links',
    description: 'What they scheduled stays scheduled. listSchedules finds it, with their id as authorizer.',
  },
  desk: 'action',
  async run(ctx, { memberId }): Promise<MemberView & { revoked: Revoked }> {
    const workspaceId = ctx.workspace.id
    return changeTeam(ctx, async (tx, by) => {
      const { person, role } = await requireMember(tx, ctx, memberId)
      forbidIf(whyNotChangeMember(by, person, workspaceId))
      const { id: userId, name, email } = person

      await tx.membership.deleteMany({ where: { workspaceId, userId } })
      await requireAdminLeft(tx, workspaceId)
      const made = await revokeCredentials(tx, userId, workspaceId)
      const received = await tx.oneTimeLink.deleteMany({ where: { workspaceId, OR: [{ userId }, { email }] } })
      const revoked = { ...made, links: made.links + received.count }
      await recordEvent(tx, ctx, { action: 'member.removed', details: { name, email, role: role.name, ...revoked } })
      return { ...memberView(person, role), revoked }
    })
  },
})
