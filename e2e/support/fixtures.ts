import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test as base, type BrowserContext, type BrowserContextOptions, type Page, type TestInfo } from '@playwright/test'
import { createApi, type Api } from '@/test/http/api'
import type { Role, TestWorkspace } from '@/test/http/workspace'
import { startIssuer, type Issuer } from '@/test/issuer'
import { usesServer } from '@/test/template'
import { startApp, type App, type AppOptions } from './app'
import { watchHydration } from './hydration'
import { watchPolicy } from './policy'
import { settling } from './settle'
import { signIn, takeWorkspace } from './workspace'

export { expect } from '@playwright/test'

/** Races and several instances need a PostgreSQL server: `test.skip(!hasServer)`. */
export const hasServer = usesServer()

interface Fixtures {
  /** The site administrator's token, under `/api/v1`. */
  api: Api
  workspace: TestWorkspace
  /** A new browser, signed in as the member of `workspace` who has that role, on a blank page. */
  pageAs: (role: Role, options?: BrowserContextOptions) => Promise<Page>
  /** An empty folder, which is removed after the test. */
  folder: string
  /** An OIDC issuer on loopback. */
  issuer: Issuer
  /** An app of the test's own, which is removed after it. */
  startApp: (options?: AppOptions) => Promise<App>
}

interface WorkerFixtures {
  /** For a file that needs other settings throughout: `test.use({ appOptions })`. */
  appOptions: AppOptions
  /** One app serves many tests, so each keeps to its own workspace and leaves the app running. */
  app: App
}

export const test = base.extend<Fixtures, WorkerFixtures>({
  appOptions: [{}, { scope: 'worker', option: true }],
  app: [
    async ({ appOptions }, provide) => {
      const app = await startApp(appOptions)
      await provide(app)
      await app.remove()
    },
    { scope: 'worker', timeout: 300_000 },
  ],
  baseURL: async ({ app }, provide, testInfo) => {
    await provide(app.url)
    await attachLog(app, testInfo)
  },
  context: async ({ context }, provide) => {
    const checks = await watch(context)
    await provide(context)
    for (const check of checks) check()
  },
  page: ({ page }, provide) => provide(settling(page)),
  api: ({ app }, provide) => provide(createApi(`${app.url}/api/v1`)),
  workspace: async ({ app }, provide) => provide(await takeWorkspace(app)),
  pageAs: async ({ browser, workspace }, provide) => {
    const contexts: BrowserContext[] = []
    const checks: (() => void)[] = []
    await provide(async (role, options) => {
      const context = await browser.newContext(options)
      contexts.push(context)
      checks.push(...(await watch(context)))
      await signIn(context, workspace.app, workspace.members[role])
      return settling(await context.newPage())
    })
    await Promise.all(contexts.map((context) => context.close()))
    for (const check of checks) check()
  },
  /* eslint-disable no-empty-pattern -- Playwright reads a fixture's needs from this pattern. */
  folder: async ({}, provide) => {
    const folder = await mkdtemp(join(tmpdir(), 'presstime-test-'))
    await provide(folder)
    await rm(folder, { recursive: true })
  },
  issuer: async ({}, provide) => {
    const issuer = await startIssuer()
    await provide(issuer)
    await issuer.stop()
  },
  startApp: async ({}, provide, testInfo) => {
    const apps: App[] = []
    await provide(async (options) => {
      const app = await startApp(options)
      apps.unshift(app)
      return app
    })
    for (const app of apps) {
      await attachLog(app, testInfo)
      await app.remove()
    }
  },
})

/** What must hold of every page in every test. */
async function watch(context: BrowserContext): Promise<(() => void)[]> {
  return [await watchPolicy(context), watchHydration(context)]
}

async function attachLog({ launcher }: App, testInfo: TestInfo): Promise<void> {
  if (testInfo.status === testInfo.expectedStatus) return
  const path = testInfo.outputPath(`server-${launcher.pid}.log`)
  await writeFile(path, launcher.stdout() + launcher.stderr())
  await testInfo.attach('server log', { path })
}
