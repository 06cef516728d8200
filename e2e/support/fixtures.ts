import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test as base, type Page, type TestInfo } from '@playwright/test'
import { ADMIN, createApi, type Api } from '@/test/http/api'
import type { Role, TestWorkspace } from '@/test/http/workspace'
import { startIssuer, type Issuer } from '@/test/issuer'
import { usesServer } from '@/test/template'
import { startApp, type App, type AppOptions, type SharedApp } from './app'
import { lendKeptPage, lendNewPage, watch, type LentPage, type PageOptions } from './browsers'
import { settling } from './settle'
import { joinSharedApp } from './shared-app'
import { signIn, takeWorkspace } from './workspace'

export { expect } from './expect'

/** Races and several instances need a PostgreSQL server: `test.skip(!hasServer)`. */
export const hasServer = usesServer()

interface Fixtures {
  /** One app serves many tests at once, so each keeps to its own workspace. */
  app: SharedApp
  /** The site administrator's token, under `/api/v1`. */
  api: Api
  workspace: TestWorkspace
  /** A blank page in a browser of its own, signed in as the member of `workspace` who has that role. */
  pageAs: (who: Role | 'Site administrator' | 'Visitor', options?: PageOptions) => Promise<Page>
  /** Asks the server for one of the workspace's screens, with no browser, and gives the HTML without its scripts. */
  htmlFor: (role: Role, screen: string) => Promise<string>
  /** An empty folder, which is removed after the test. */
  folder: string
  /** An OIDC issuer on loopback. */
  issuer: Issuer
  /** An app of the test's own, which is removed after it. */
  startApp: (options?: AppOptions) => Promise<App>
}

export const test = base.extend<Fixtures, { sharedApp: SharedApp }>({
  /* eslint-disable no-empty-pattern -- Playwright reads a fixture's needs from this pattern. */
  sharedApp: [
    async ({}, provide) => {
      const app = await joinSharedApp()
      await provide(app)
      await app.remove()
    },
    { scope: 'worker', timeout: 300_000 },
  ],
  app: ({ sharedApp }, provide) => provide(sharedApp),
  baseURL: async ({ app }, provide, testInfo) => {
    await provide(app.url)
    await attachLog(app, testInfo)
  },
  context: async ({ context }, provide) => {
    const check = await watch(context)
    await provide(context)
    check()
  },
  page: ({ page }, provide) => provide(settling(page)),
  api: ({ app }, provide) => provide(createApi(`${app.url}/api/v1`)),
  workspace: async ({ app }, provide) => provide(await takeWorkspace(app)),
  pageAs: async ({ browser, app, sharedApp, workspace, timezoneId, viewport }, provide) => {
    const lent: LentPage[] = []
    await provide(async (who, options = {}) => {
      const { fresh, ...given } = options
      const isUsual = Object.keys(given).every((name) => name === 'timezoneId' || name === 'viewport')
      const each =
        isUsual && !fresh && app === sharedApp
          ? await lendKeptPage(browser, app.url, { timezoneId, viewport, ...given })
          : await lendNewPage(browser, given)
      lent.push(each)
      if (who !== 'Visitor') await signIn(each.page, app, who === 'Site administrator' ? ADMIN : workspace.members[who])
      return each.page
    })
    await Promise.all(lent.map(({ giveBack }) => giveBack()))
    for (const { check } of lent) check()
  },
  htmlFor: async ({ request, app, workspace }, provide) => {
    let signedIn: Role | undefined
    await provide(async (role, screen) => {
      if (role !== signedIn) await signIn({ request }, app, workspace.members[role])
      signedIn = role
      const response = await request.get(`/w/${workspace.slug}/${screen}`, { failOnStatusCode: true })
      return (await response.text()).replace(/<script.*?<\/script>|<!-- -->/gs, '')
    })
  },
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

/** Gives the file's tests one app of their own as `app`, for other settings or to stop it. Call the result inside a test. */
export function useOwnApp(options: () => AppOptions | Promise<AppOptions>): () => App {
  let own: App | undefined
  test.use({ app: async ({}, provide) => provide((own ??= await startApp(await options()))) })
  test.afterAll(() => own?.remove())
  return () => own!
}

async function attachLog(app: SharedApp, testInfo: TestInfo): Promise<void> {
  if (testInfo.status === testInfo.expectedStatus) return
  const path = testInfo.outputPath(`server-${new URL(app.url).port}.log`)
  await writeFile(path, app.log())
  await testInfo.attach('server log', { path })
}
