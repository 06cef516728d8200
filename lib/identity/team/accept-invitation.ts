import { z } from 'zod'
import { principalOf, type Principal } from '@/lib/identity/access/actor'
import { newPasswordSchema } from '@/lib/identity/accounts/credentials'
import { hashPassword } from '@/lib/identity/accounts/passwords'
import { clearThrottle } from '@/lib/identity/accounts/throttle'
import { recordEvent } from '@/lib/identity/audit/record'
import { databaseNow } from '@/lib/platform/db/clock'
import type { Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import type { Runtime } from '@/lib/platform/runtime'
import { nameSchema } from '@/lib/platform/schemas'
import { mayInvite, roleIn, type Person } from './authority'
import { inTeamLock } from './change-team'
import { findUnexpiredLink, readLinks, type OneTimeLink } from './one-time-links'

export const INVALID_INVITATION =
  'This invitation is incomplete, has expired, or has been used or withdrawn. Ask whoever sent it for a new one.'

export const acceptInvitationSchema = z.strictObject({ token: z.string() })

export const signUpSchema = acceptInvitationSchema.extend({ name: nameSchema, password: newPasswordSchema })

interface OpenInvitation {
  id: string
  email: string
  /** The account that has this email already, if one does. */
  accountId: string | null
  workspace: { id: string; slug: string; name: string }
  role: { id: string; name: string }
  invitedBy: string
}

/** The invitation behind a link's secret, or null unless it can be accepted now. */
export async function findInvitation(db: Queryable, secret: string): Promise<OpenInvitation | null> {
  const link = await findUnexpiredLink(db, 'invitation', secret)
  return link && invitationOf(db, link)
}

async function invitationOf(db: Queryable, link: OneTimeLink): Promise<OpenInvitation | null> {
  const { id, email, workspaceId, role, createdBy } = link
  if (!email || !workspaceId || !role || !createdBy || !mayInvite(link.maker, role)) return null
  const workspace = await db.workspace.findUniqueOrThrow({
    where: { id: workspaceId },
    select: { id: true, slug: true, name: true },
  })
  const accountId = (await db.user.findUnique({ where: { email }, select: { id: true } }))?.id ?? null
  return { id, email, accountId, workspace, role: { id: role.id, name: role.name }, invitedBy: createdBy.name }
}

export async function requireInvitation(db: Queryable, secret: string): Promise<OpenInvitation> {
  const invitation = await findInvitation(db, secret)
  if (!invitation) throw new Refusal('FORBIDDEN', INVALID_INVITATION)
  return invitation
}

/** Makes an account for the invited email, and a member of it. It never touches an account that exists. */
export async function signUp({ db }: Runtime, input: z.output<typeof signUpSchema>): Promise<OpenInvitation> {
  // Checked first, so that a stranger cannot make the server spend time on hashing.
  await requireInvitation(db.client, input.token)
  const passwordHash = await hashPassword(input.password)
  const accepted = await inTeamLock(db, async (tx) => {
    const invitation = await requireInvitation(tx, input.token)
    const { email, accountId } = invitation
    if (accountId) throw new Refusal('CONFLICT', `${email} has an account already. Reload this page, and sign in.`)
    return join(tx, invitation, principalOf(await tx.user.create({ data: { email, name: input.name, passwordHash } })))
  })
  await clearThrottle(db, accepted.email)
  return accepted
}

/** Accepts an invitation with an existing account. It takes the link too, because accounts' emails are never verified. */
export async function acceptInvitation(
  { db }: Runtime,
  principal: Principal,
  { token }: z.output<typeof acceptInvitationSchema>,
): Promise<OpenInvitation> {
  return inTeamLock(db, async (tx) => {
    const invitation = await requireInvitation(tx, token)
    if (principal.actor.type !== 'user' || principal.actor.id !== invitation.accountId) {
      throw new Refusal('FORBIDDEN', `This invitation is for ${invitation.email}. Sign in with that account.`)
    }
    return join(tx, invitation, principal)
  })
}

/** Accepts every open invitation to an email that a sign-on provider has verified. The caller holds the team's lock. */
export async function acceptInvitationsTo(tx: Queryable, email: string, person: Person): Promise<void> {
  const unexpired = { gt: await databaseNow(tx) }
  for (const link of await readLinks(tx, { purpose: 'invitation', email, expiresAt: unexpired })) {
    const invitation = await invitationOf(tx, link)
    // The provider may have given this person an address that still belongs to someone else's account here.
    if (!invitation || (invitation.accountId ?? person.id) !== person.id || roleIn(person, link.workspaceId)) continue
    await join(tx, invitation, principalOf(person))
  }
}

async function join(tx: Queryable, invitation: OpenInvitation, { actor }: Principal): Promise<OpenInvitation> {
  const { id, email, workspace, role, invitedBy } = invitation
  const data = { workspaceId: workspace.id, userId: actor.userId, roleId: role.id }
  const { count } = await tx.membership.createMany({ data, skipDuplicates: true })
  if (count === 0) throw new Refusal('CONFLICT', `You are a member of ${workspace.name} already.`)
  await tx.oneTimeLink.deleteMany({ where: { id } })
  const details = { email, role: role.name, invitedBy }
  await recordEvent(tx, { actor, workspace }, { action: 'invitation.accepted', details })
  const member = { userId: actor.userId, name: actor.name, email, role: role.name }
  await recordEvent(tx, { actor, workspace }, { action: 'member.added', details: member })
  return invitation
}
