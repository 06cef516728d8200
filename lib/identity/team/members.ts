import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import type { Queryable } from '@/lib/platform/db/sql'
import { pageOf, pageSchema, type Page } from '@/lib/platform/paging'
import { Refusal } from '@/lib/platform/refusal'
import { namedSchema } from '@/lib/platform/schemas'
import { isAdminRole, roleIn, whyNotChangeMember, whyNotResetPassword, type Person, type Role } from './authority'
import { requireManager } from './change-team'
import { findPeople, findPerson, listPeopleSchema } from './people'

export const memberViewSchema = z
  .object({
    id: z.string().describe("The account's id"),
    name: z.string(),
    email: z.string(),
    isSiteAdmin: z.boolean(),
    role: namedSchema,
  })
  .meta({ id: 'Member' })

export type MemberView = z.output<typeof memberViewSchema>

const listedMemberSchema = memberViewSchema.extend({
  unavailable: z
    .object({ change: z.string().nullable(), reset: z.string().nullable() })
    .describe('Why the caller cannot change their role or remove them, and why not make them a reset link'),
})

export type ListedMember = z.output<typeof listedMemberSchema>

export function memberView({ id, name, email, isSiteAdmin }: Person, role: Role): MemberView {
  return { id, name, email, isSiteAdmin, role: { id: role.id, name: role.name } }
}

/** Lists the members by name, each with the reasons why the actor cannot change them. */
export const listMembers = operation({
  input: listPeopleSchema,
  output: pageSchema(listedMemberSchema),
  http: {
    method: 'GET',
    path: '/members',
    summary: 'List members',
    description:
      'It needs workspace.manage, like every call on members, invitations and roles. q is part of a name or an email.',
  },
  desk: 'query',
  async run(ctx, { q, ...paging }): Promise<Page<ListedMember>> {
    const { client } = ctx.db
    const workspaceId = ctx.workspace.id
    const by = await requireManager(client, ctx)
    const people = await findPeople(client, { memberships: { some: { workspaceId } } }, q)
    const adminRoleIds = (await client.role.findMany({ where: { workspaceId } }))
      .filter(isAdminRole)
      .map(({ id }) => id)
    const admins = await client.membership.count({ where: { workspaceId, roleId: { in: adminRoleIds } } })

    const members = people.flatMap((person) => {
      const role = roleIn(person, workspaceId)
      if (!role) return []
      const last = admins === 1 && isAdminRole(role) ? 'This is the last admin. Make someone else one first.' : null
      const change = whyNotChangeMember(by, person, workspaceId) ?? last
      return {
        ...memberView(person, role),
        unavailable: { change, reset: whyNotResetPassword(by, person, workspaceId) },
      }
    })
    return pageOf(members, paging)
  },
})

export async function requireMember(tx: Queryable, ctx: Context, id: string): Promise<{ person: Person; role: Role }> {
  const person = await findPerson(tx, id)
  const role = person && roleIn(person, ctx.workspace.id)
  if (!role) throw new Refusal('NOT_FOUND', 'This workspace has no such member. They may have been removed.')
  return { person, role }
}
