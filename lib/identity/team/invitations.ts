import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { forbidIf, requireMayGrant } from '@/lib/identity/access/permissions'
import { emailSchema } from '@/lib/identity/accounts/credentials'
import { recordEvent } from '@/lib/identity/audit/record'
import { databaseNow } from '@/lib/platform/db/clock'
import type { Prisma, Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, isoSchema, isUuid, namedSchema } from '@/lib/platform/schemas'
import { mayInvite, type Authority } from './authority'
import { changeTeam, requireManager } from './change-team'
import { issuedLinkSchema, issueLink, readLinks, type IssuedLink } from './one-time-links'
import { requireRole } from './roles'

const invitationViewSchema = z
  .object({
    id: z.string(),
    email: z.string(),
    role: namedSchema,
    invitedBy: namedSchema,
    expiresAt: isoSchema,
    state: z.enum(['open', 'expired', 'lapsed']).describe('It has lapsed if its maker can no longer grant its role'),
    unavailable: z.string().nullable().describe('Why the caller cannot revoke or replace it'),
  })
  .meta({ id: 'Invitation' })

export type InvitationView = z.output<typeof invitationViewSchema>

export const listInvitations = operation({
  output: z.array(invitationViewSchema),
  http: { method: 'GET', path: '/invitations', summary: 'List invitations that have not been accepted' },
  desk: 'query',
  async run(ctx): Promise<InvitationView[]> {
    return readInvitations(ctx.db.client, ctx, await requireManager(ctx.db.client, ctx), {})
  },
})

export const invite = operation({
  input: z.strictObject({ email: emailSchema, roleId: idSchema }),
  output: issuedLinkSchema.extend({ email: z.string(), role: namedSchema }),
  http: {
    method: 'POST',
    path: '/invitations',
    summary: 'Make a one-time invitation link',
    description: 'The link is given this once. It replaces an earlier invitation for that email.',
    status: 201,
  },
  desk: 'action',
  async run(ctx, { email, roleId }): Promise<IssuedLink & Pick<InvitationView, 'email' | 'role'>> {
    const workspaceId = ctx.workspace.id
    return changeTeam(ctx, async (tx, by) => {
      const role = await requireRole(tx, ctx, roleId)
      requireMayGrant(by, role.abilities)
      if (await tx.membership.findFirst({ where: { workspaceId, user: { email } } })) {
        throw new Refusal('CONFLICT', `${email} is a member already. Change their role in the list of members.`)
      }
      for (const earlier of await readInvitations(tx, ctx, by, { email })) await revoke(tx, ctx, earlier)

      const link = await issueLink(tx, ctx.settings, ctx.actor, { purpose: 'invitation', workspaceId, email, roleId })
      await recordEvent(tx, ctx, { action: 'invitation.created', details: { email, role: role.name } })
      return { ...link, email, role: { id: role.id, name: role.name } }
    })
  },
})

export const revokeInvitation = operation({
  input: z.strictObject({ invitationId: idSchema }),
  output: invitationViewSchema,
  http: { method: 'DELETE', path: '/invitations/{invitationId}', summary: 'Revoke an invitation' },
  desk: 'action',
  async run(ctx, { invitationId: id }): Promise<InvitationView> {
    return changeTeam(ctx, async (tx, by) => {
      const [invitation] = isUuid(id) ? await readInvitations(tx, ctx, by, { id }) : []
      if (!invitation)
        throw new Refusal('NOT_FOUND', 'There is no such invitation. It may have been accepted or revoked.')
      await revoke(tx, ctx, invitation)
      return invitation
    })
  },
})

async function revoke(tx: Queryable, ctx: Context, { id, email, role, unavailable }: InvitationView): Promise<void> {
  forbidIf(unavailable)
  await tx.oneTimeLink.deleteMany({ where: { id } })
  await recordEvent(tx, ctx, { action: 'invitation.revoked', details: { email, role: role.name } })
}

async function readInvitations(
  db: Queryable,
  { workspace }: Context,
  by: Authority,
  which: Prisma.OneTimeLinkWhereInput,
): Promise<InvitationView[]> {
  const now = await databaseNow(db)
  const links = await readLinks(db, { ...which, purpose: 'invitation', workspaceId: workspace.id })
  return links.flatMap((link) => {
    const { id, email, role, createdBy, expiresAt } = link
    if (!email || !role || !createdBy) return []
    return {
      id,
      email,
      role: { id: role.id, name: role.name },
      invitedBy: { id: createdBy.id, name: createdBy.name },
      expiresAt: expiresAt.toISOString(),
      state: expiresAt <= now ? 'expired' : mayInvite(link.maker, role) ? 'open' : 'lapsed',
      unavailable: mayInvite(by, role) ? null : 'They are invited to a role with abilities that you do not hold.',
    }
  })
}
