import { randomUUID, scryptSync } from 'node:crypto'
import type { BrowserContext } from '@playwright/test'
import { createStarterWorkspace } from '@/lib/editing/workspaces/create-workspace'
import { principalOf } from '@/lib/identity/access/actor'
import { enterWorkspace } from '@/lib/identity/access/context'
import type { Runtime } from '@/lib/platform/runtime'
import { addMember } from '@/test/add-member'
import { createApi, type Api } from './api'
import { ADMIN, type App } from './app'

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
  app: App
}

/** Seeding restarts an app on the embedded database, so there it makes enough for many tests. */
const EMBEDDED_BATCH = 20

/** A hash carries its own cost. The real one would add half a second to each test. */
const key = scryptSync(ADMIN.password, Buffer.from('salt', 'base64url'), 32, { N: 16, r: 8, p: 1 })
const passwordHash = ['scrypt', 16, 8, 1, 'salt', key.toString('base64url')].join('$')

const spare = new WeakMap<App, TestWorkspace[]>()

export async function takeWorkspace(app: App): Promise<TestWorkspace> {
  if (!spare.get(app)?.length) {
    const length = app.databaseUrl ? 1 : EMBEDDED_BATCH
    spare.set(app, await app.withRuntime((runtime) => Promise.all(Array.from({ length }, () => seed(app, runtime)))))
  }
  return spare.get(app)!.pop()!
}

async function seed(app: App, runtime: Runtime): Promise<TestWorkspace> {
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

/** Signs in through next-auth's own routes, which is quicker than the form. */
export async function signIn({ request }: BrowserContext, app: App, { email, password }: Credentials): Promise<void> {
  const { csrfToken } = await (await request.get(`${app.url}/api/auth/csrf`)).json()
  const form = { csrfToken, email, password }
  const response = await request.post(`${app.url}/api/auth/callback/credentials`, { form, maxRedirects: 0 })
  if (!response.headers()['set-cookie']?.includes('session-token')) {
    throw new Error(`${email} could not sign in: ${response.status()} ${response.headers().location}`)
  }
}
