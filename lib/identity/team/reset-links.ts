import type { Actor } from '@/lib/identity/access/actor'
import { operation, siteOperation } from '@/lib/identity/access/operation'
import { forbidIf } from '@/lib/identity/access/permissions'
import { clearThrottle } from '@/lib/identity/accounts/throttle'
import type { Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import type { Runtime } from '@/lib/platform/runtime'
import { SYSTEM } from '@/lib/platform/system-actor'
import { PERSON_FIELDS, whyNotResetPassword, type Person } from './authority'
import { memberIdSchema } from './change-members'
import { changeAsSiteAdmin, changeTeam, inTeamLock, type Caller } from './change-team'
import { requireMember } from './members'
import { issuedLinkSchema, issueLink, type IssuedLink } from './one-time-links'
import { recordForPerson, requirePerson, userIdSchema } from './people'

type LinkRuntime = Pick<Runtime, 'db' | 'settings'>

export const createMemberResetLink = operation({
  input: memberIdSchema,
  output: issuedLinkSchema,
  http: {
    method: 'POST',
    path: '/members/{memberId}/reset-link',
    summary: "Make a one-time link that sets a member's password",
    description: 'The link is given this once.',
    status: 201,
  },
  desk: 'action',
  async run(ctx, { memberId }): Promise<IssuedLink> {
    return changeTeam(ctx, async (tx, by) => {
      const { person } = await requireMember(tx, ctx, memberId)
      forbidIf(whyNotResetPassword(by, person, ctx.workspace.id))
      return replaceLink(tx, ctx, ctx.actor, person, ctx.workspace.id)
    })
  },
})

/** Lets a site administrator make a reset link for any account but their own. */
export const createUserResetLink = siteOperation({
  input: userIdSchema,
  output: issuedLinkSchema,
  http: {
    method: 'POST',
    path: '/users/{userId}/reset-link',
    summary: "Make a one-time link that sets an account's password",
    description: 'The link is given this once.',
    status: 201,
  },
  desk: 'action',
  async run(runtime: LinkRuntime, caller: Caller, { userId }): Promise<IssuedLink> {
    return changeAsSiteAdmin(runtime.db, caller, async (tx, by) => {
      const person = await requirePerson(tx, userId)
      forbidIf(whyNotResetPassword(by, person, null))
      return replaceLink(tx, runtime, caller.actor, person, null)
    })
  },
})

/** Makes a reset link for the command line. It checks no caller: whoever can open the database can do anything already. */
export async function createOperatorResetLink(runtime: LinkRuntime, email: string): Promise<IssuedLink> {
  const link = await inTeamLock(runtime.db, async (tx) => {
    const person = await tx.user.findUnique({ where: { email }, select: PERSON_FIELDS })
    if (person) return replaceLink(tx, runtime, SYSTEM, person, null)
    const admins = await tx.user.findMany({ where: { isSiteAdmin: true }, orderBy: { email: 'asc' } })
    const hint =
      admins.length > 0
        ? `Site administrators: ${admins.map((admin) => admin.email).join(', ')}.`
        : 'This database has no accounts, so check DATABASE_URL and PRESSTIME_DATA_DIR.'
    throw new Refusal('NOT_FOUND', `No account has the email ${email}. ${hint}`)
  })
  await clearThrottle(runtime.db, email)
  return link
}

/** An account has one reset link at a time, so a link that went astray is ended by making another. */
async function replaceLink(
  tx: Queryable,
  { settings }: LinkRuntime,
  maker: Actor,
  person: Person,
  workspaceId: string | null,
): Promise<IssuedLink> {
  await tx.oneTimeLink.deleteMany({ where: { userId: person.id } })
  await recordForPerson(tx, maker, person, 'user.reset_link_created')
  return issueLink(tx, settings, maker, { purpose: 'reset', workspaceId, userId: person.id })
}
