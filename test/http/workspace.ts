import { randomUUID, scryptSync } from 'node:crypto'
import { createStarterWorkspace } from '@/lib/editing/workspaces/create-workspace'
import { principalOf } from '@/lib/identity/access/actor'
import { enterWorkspace } from '@/lib/identity/access/context'
import { createToken } from '@/lib/identity/accounts/create-token'
import type { Runtime } from '@/lib/platform/runtime'
import { addMember } from '@/test/add-member'
import { ADMIN, createApi, type Api } from './api'

const ROLES = ['Admin', 'Editor', 'Writer', 'Viewer'] as const

export type Role = (typeof ROLES)[number]

export interface Credentials {
  email: string
  password: string
}

/** It has the collection `posts`, the locales `en` and `fr`, and one member for each role, who is named after it. */
export interface TestWorkspace {
  slug: string
  /** The site administrator's token, under `/api/v1/workspaces/{slug}`. */
  api: Api
  members: Record<Role, Credentials>
  app: { url: string }
}

/** A hash carries its own cost. The real one would add half a second to each test. */
const key = scryptSync(ADMIN.password, Buffer.from('salt', 'base64url'), 32, { N: 16, r: 8, p: 1 })
const passwordHash = ['scrypt', 16, 8, 1, 'salt', key.toString('base64url')].join('$')

export async function seedWorkspace(app: { url: string }, runtime: Runtime): Promise<TestWorkspace> {
  const slug = `desk-${randomUUID().slice(0, 8)}`
  const emailOf = (role: Role) => `${role.toLowerCase()}@${slug}.example.com`
  const createUser = (role: Role) =>
    runtime.db.client.user.create({ data: { name: role, email: emailOf(role), passwordHash } })

  // A site administrator only for this, so that afterwards the Admin sees no other workspace.
  const admin = principalOf({ ...(await createUser('Admin')), isSiteAdmin: true })
  await createStarterWorkspace(runtime, admin, { slug, name: 'Newsroom', locales: ['en', 'fr'] })
  const ctx = await enterWorkspace(runtime, admin, slug)
  for (const role of ROLES.slice(1)) await addMember(ctx, { userId: (await createUser(role)).id, role })

  const members = Object.fromEntries(ROLES.map((role) => [role, { email: emailOf(role), password: ADMIN.password }]))
  return {
    slug,
    app,
    members: members as TestWorkspace['members'],
    api: createApi(`${app.url}/api/v1/workspaces/${slug}`),
  }
}

/** A token with all that the member in this role may do. */
export async function tokenOfMember(runtime: Runtime, { slug, members }: TestWorkspace, role: Role): Promise<string> {
  const user = await runtime.db.client.user.findUniqueOrThrow({ where: { email: members[role].email } })
  const ctx = await enterWorkspace(runtime, principalOf(user), slug)
  return (await createToken(ctx, { name: 'Script', abilities: [...ctx.abilities] })).token
}
