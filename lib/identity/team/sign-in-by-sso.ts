import { principalOf } from '@/lib/identity/access/actor'
import { findKnownBrowser } from '@/lib/identity/accounts/known-browsers'
import { NO_PASSWORD } from '@/lib/identity/accounts/passwords'
import { revokeTokens } from '@/lib/identity/accounts/revoke-token'
import { openSession } from '@/lib/identity/accounts/sessions'
import { ssoRefusal } from '@/lib/identity/accounts/sign-in-failures'
import type { SsoIdentity } from '@/lib/identity/accounts/sso-identity'
import type { Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import type { Runtime } from '@/lib/platform/runtime'
import { acceptInvitationsTo } from './accept-invitation'
import { PERSON_FIELDS, type Person } from './authority'
import { inTeamLock } from './change-team'
import { recordForPerson, requirePerson } from './people'
import { revokeCredentials } from './revoke-credentials'
import { replacePassword } from './set-password'

/** Starts a session for a member, a site administrator or someone invited. For anyone else it changes nothing. */
export function signInBySso({ db }: Runtime, identity: SsoIdentity, browser?: string): Promise<{ id: string }> {
  const { issuer, subject } = identity
  return inTeamLock(db, async (tx) => {
    const linked = await tx.user.findFirst({ where: { identity: { issuer, subject } }, select: PERSON_FIELDS })
    const account = linked ?? (await accountByEmail(tx, identity))
    if (identity.email) await acceptInvitationsTo(tx, identity.email, account)

    const person = await requirePerson(tx, account.id)
    if (!person.isSiteAdmin && person.memberships.length === 0) throw ssoRefusal('uninvited')
    if (!linked) await linkIdentity(tx, person, identity, browser)
    return openSession(tx, person, browser)
  })
}

/** Finds or creates the account for a verified email. The caller rolls a new one back unless an invitation admits it. */
async function accountByEmail(tx: Queryable, { issuer, email, name }: SsoIdentity): Promise<Person> {
  if (!email) throw ssoRefusal('unverified')
  if (await tx.identity.findFirst({ where: { issuer, user: { email } } })) throw ssoRefusal('taken')
  const data = { email, name: name ?? email.slice(0, LIMITS.nameLength), passwordHash: NO_PASSWORD }
  const { id } = (await tx.user.findUnique({ where: { email } })) ?? (await tx.user.create({ data }))
  return requirePerson(tx, id)
}

/**
 * Links an account to its identity, and removes its password. Whoever chose that password never proved the address, and
 * would follow its owner into every workspace that they join. A site administrator keeps theirs: they have no workspace
 * left to gain, and need a way in while the provider is down.
 */
async function linkIdentity(
  tx: Queryable,
  person: Person,
  { issuer, subject }: SsoIdentity,
  browser?: string,
): Promise<void> {
  if (!person.isSiteAdmin) {
    await replacePassword(tx, person, NO_PASSWORD)
    await revokeEarlierCredentials(tx, person, browser)
  }
  const userId = person.id
  await tx.identity.upsert({ where: { userId }, create: { userId, issuer, subject }, update: { issuer, subject } })
  await recordForPerson(tx, principalOf(person).actor, person, 'user.sso_linked')
}

/**
 * Revokes an account's tokens, trusts, feeds and links, which an impostor may have made, unless this browser is known
 * to it.
 */
async function revokeEarlierCredentials(tx: Queryable, person: Person, browser: string | undefined): Promise<void> {
  const known = await findKnownBrowser(tx, person.email, browser)
  if (known && !known.beforeReset) return
  await revokeTokens(tx, principalOf(person).actor, { ownerId: person.id })
  await revokeCredentials(tx, person.id, { notIn: [] })
}
