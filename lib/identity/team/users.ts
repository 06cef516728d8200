import { z } from 'zod'
import { siteOperation } from '@/lib/identity/access/operation'
import { revokeTokens } from '@/lib/identity/accounts/revoke-token'
import type { Queryable } from '@/lib/platform/db/sql'
import { pageOf, pageSchema, type Page } from '@/lib/platform/paging'
import { Refusal } from '@/lib/platform/refusal'
import type { Runtime } from '@/lib/platform/runtime'
import { nameSchema } from '@/lib/platform/schemas'
import { isAdminRole, type Person } from './authority'
import { changeAsSiteAdmin, requireAdminLeft, requireSiteWide, type Caller } from './change-team'
import { renamePerson } from './own-account'
import { byName, findPeople, listPeopleSchema, recordForPerson, requirePerson, userIdSchema } from './people'
import { revokeCredentials } from './revoke-credentials'

const userViewSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    email: z.string(),
    isSiteAdmin: z.boolean(),
    workspaces: z.array(z.object({ slug: z.string(), name: z.string(), role: z.string() })),
  })
  .meta({ id: 'User' })

export type UserView = z.output<typeof userViewSchema>

export const listUsers = siteOperation({
  input: listPeopleSchema,
  output: pageSchema(userViewSchema),
  http: {
    method: 'GET',
    path: '/users',
    summary: 'List every account on the site',
    description: 'It needs a site-wide token, like every call on /users. q is part of a name or an email.',
  },
  desk: 'query',
  async run({ db }: Runtime, caller: Caller, { q, ...paging }): Promise<Page<UserView>> {
    await requireSiteWide(db.client, caller)
    return pageOf((await findPeople(db.client, {}, q)).map(await loadUserView(db.client)), paging)
  },
})

export const updateUser = siteOperation({
  input: userIdSchema.extend({
    name: nameSchema.optional(),
    isSiteAdmin: z.boolean().optional(),
  }),
  output: userViewSchema,
  http: {
    method: 'PATCH',
    path: '/users/{userId}',
    summary: 'Rename an account, or make or unmake a site administrator',
  },
  desk: 'action',
  async run({ db }: Runtime, caller: Caller, input): Promise<UserView> {
    return changeAsSiteAdmin(db, caller, async (tx) => {
      const person = await requirePerson(tx, input.userId)
      const { name = person.name, isSiteAdmin = person.isSiteAdmin } = input
      await renamePerson(tx, caller, person, name)
      if (isSiteAdmin !== person.isSiteAdmin) {
        await tx.user.update({ where: { id: person.id }, data: { isSiteAdmin } })
        await requireSiteAdminLeft(tx)
        if (!isSiteAdmin) await revokeBeyondMemberships(tx, caller, person)
        const action = isSiteAdmin ? 'user.site_admin_granted' : 'user.site_admin_revoked'
        await recordForPerson(tx, caller.actor, { ...person, name, isSiteAdmin: true }, action)
      }
      return (await loadUserView(tx))({ ...person, name, isSiteAdmin })
    })
  },
})

/**
 * Deletes an account with its sessions, memberships, tokens and links. Schedules, versions and audit rows hold a copy
 * of the name, so they publish and read as before.
 */
export const deleteUser = siteOperation({
  input: userIdSchema,
  output: userViewSchema,
  http: { method: 'DELETE', path: '/users/{userId}', summary: 'Delete an account' },
  desk: 'action',
  async run({ db }: Runtime, caller: Caller, { userId }): Promise<UserView> {
    return changeAsSiteAdmin(db, caller, async (tx) => {
      const person = await requirePerson(tx, userId)
      await tx.user.delete({ where: { id: person.id } })
      await requireSiteAdminLeft(tx)
      for (const { workspaceId, role } of person.memberships) {
        if (isAdminRole(role)) await requireAdminLeft(tx, workspaceId)
      }
      await recordForPerson(tx, caller.actor, person, 'user.deleted')
      return (await loadUserView(tx))(person)
    })
  },
})

async function requireSiteAdminLeft(tx: Queryable): Promise<void> {
  if (await tx.user.findFirst({ where: { isSiteAdmin: true } })) return
  throw new Refusal('CONFLICT', 'This is the last site administrator. Make someone else one first.')
}

async function revokeBeyondMemberships(tx: Queryable, { actor }: Caller, { id, memberships }: Person): Promise<void> {
  await tx.oneTimeLink.deleteMany({ where: { createdById: id, workspaceId: null } })
  await revokeTokens(tx, actor, { ownerId: id, workspaceId: null })
  await revokeCredentials(tx, id, { notIn: memberships.map(({ workspaceId }) => workspaceId) })
}

async function loadUserView(db: Queryable): Promise<(person: Person) => UserView> {
  const all = await db.workspace.findMany({ select: { id: true, slug: true, name: true } })
  const byId = new Map(all.map(({ id, ...workspace }) => [id, workspace]))
  return ({ memberships, ...account }) => ({
    ...account,
    workspaces: memberships
      .flatMap(({ workspaceId, role }) => {
        const workspace = byId.get(workspaceId)
        return workspace ? { ...workspace, role: role.name } : []
      })
      .sort(byName),
  })
}
