import { randomUUID } from 'node:crypto'
import { expect } from 'vitest'
import { principalOf } from '@/lib/identity/access/actor'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import { authenticateToken } from '@/lib/identity/accounts/authenticate-token'
import { listRoles } from '@/lib/identity/team/roles'
import type { Database } from '@/lib/platform/db/database'
import { tokenOf } from './api'
import { openDesk } from './desk'
import { cheapHash } from './passwords'

export type Team = Awaited<ReturnType<typeof openTeam>>

export const refused = (code: string, words = '') => ({ code, message: expect.stringContaining(words) })

export const secretOf = ({ url }: { url: string }) => new URL(url).searchParams.get('token')!

export const newEmail = () => `${randomUUID()}@example.com`

/** A desk whose `admin` is no site administrator, with a `manager` who may manage and read, and nothing else. */
export async function openTeam(db: Database) {
  const desk = await openDesk(db)
  const admin = await desk.member('Admin')
  const manager = await desk.member('Manager', ['workspace.manage', 'collections.*.read'])
  const roles = Object.fromEntries((await listRoles(admin)).map(({ name, id }) => [name, id]))
  const userOf = ({ actor }: Context) => db.client.user.findUniqueOrThrow({ where: { id: actor.userId! } })
  return {
    ...desk,
    siteAdmin: desk.admin,
    admin,
    manager,
    roles: roles as Record<'Admin' | 'Editor' | 'Writer' | 'Viewer' | 'Manager', string>,
    userOf,
    /** A member's context as their next request finds it. */
    again: async (ctx: Context) => enterWorkspace(desk.runtime, principalOf(await userOf(ctx)), desk.slug),
    byToken: async (ctx: Context, abilities?: string[]) =>
      enterWorkspace(desk.runtime, await authenticateToken(desk.runtime, await tokenOf(ctx, abilities)), desk.slug),
    async withPassword({ actor }: Context, password: string) {
      const data = { passwordHash: cheapHash(password) }
      return { email: (await db.client.user.update({ where: { id: actor.id }, data })).email, password }
    },
    recorded: (action: string) =>
      db.client.auditEvent.findMany({ where: { workspaceId: admin.workspace.id, action }, orderBy: { id: 'asc' } }),
    expire: ({ id }: { id: string }) =>
      db.client.oneTimeLink.update({ where: { id }, data: { expiresAt: new Date(0) } }),
  }
}
