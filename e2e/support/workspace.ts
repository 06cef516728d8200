import type { BrowserContext } from '@playwright/test'
import { seedWorkspace, type Credentials, type TestWorkspace } from '@/test/http/workspace'
import type { SharedApp } from './app'

/** Seeding restarts an app on the embedded database, so there it makes enough for many tests. */
const EMBEDDED_BATCH = 20

const spare = new WeakMap<SharedApp, TestWorkspace[]>()

export async function takeWorkspace(app: SharedApp): Promise<TestWorkspace> {
  if (!spare.get(app)?.length) {
    const length = app.databaseUrl ? 1 : EMBEDDED_BATCH
    spare.set(
      app,
      await app.withRuntime((runtime) => Promise.all(Array.from({ length }, () => seedWorkspace(app, runtime)))),
    )
  }
  return spare.get(app)!.pop()!
}

/** Signs in through next-auth's own routes, which is quicker than the form. */
export async function signIn(
  { request }: Pick<BrowserContext, 'request'>,
  app: { url: string },
  { email, password }: Credentials,
): Promise<void> {
  const { csrfToken } = await (await request.get(`${app.url}/api/auth/csrf`)).json()
  const form = { csrfToken, email, password }
  const response = await request.post(`${app.url}/api/auth/callback/credentials`, { form, maxRedirects: 0 })
  if (!response.headers()['set-cookie']?.includes('session-token')) {
    throw new Error(`${email} could not sign in: ${response.status()} ${response.headers().location}`)
  }
}
