import type { Browser, BrowserContext, BrowserContextOptions, CDPSession, Page } from '@playwright/test'
import { watchHydration } from './hydration'
import { watchPolicy } from './policy'
import { settling } from './settle'

export interface PageOptions extends BrowserContextOptions {
  /** For a test that changes its browser: its clock, network, routes or scripts. So does any option but a zone or a size. */
  fresh?: true
}

export interface LentPage {
  page: Page
  /** Fails if the page broke a rule that holds in every test. */
  check: () => void
  giveBack: () => Promise<void>
}

interface Kept extends Omit<LentPage, 'giveBack'> {
  devTools: CDPSession
}

/** Browsers that tests have finished with. One that has already compiled the desk's scripts loads a page a third sooner. */
const idle: Kept[] = []

/** Gives a check of what must hold of every page in every test. */
export async function watch(context: BrowserContext): Promise<() => void> {
  const checks = [await watchPolicy(context), watchHydration(context)]
  return () => checks.forEach((check) => check())
}

async function open(browser: Browser, options: BrowserContextOptions): Promise<Omit<LentPage, 'giveBack'>> {
  const context = await browser.newContext(options)
  return { check: await watch(context), page: settling(await context.newPage()) }
}

export async function lendNewPage(browser: Browser, options: BrowserContextOptions): Promise<LentPage> {
  const opened = await open(browser, options)
  return { ...opened, giveBack: () => opened.page.context().close() }
}

/** A blank page in a browser that has no cookies and has stored nothing, for the shared app at `origin`. */
export async function lendKeptPage(
  browser: Browser,
  origin: string,
  { timezoneId, viewport }: Pick<BrowserContextOptions, 'timezoneId' | 'viewport'>,
): Promise<LentPage> {
  const kept = idle.pop() ?? (await openToKeep(browser))
  const { page, devTools } = kept
  await devTools.send('Emulation.setTimezoneOverride', { timezoneId: timezoneId! })
  await page.setViewportSize(viewport!)

  async function giveBack() {
    const context = page.context()
    if (page.isClosed()) return context.close()
    await Promise.all(context.pages().map((tab) => (tab === page ? tab.goto('about:blank') : tab.close())))
    await Promise.all([
      context.clearCookies(),
      devTools.send('Storage.clearDataForOrigin', { origin, storageTypes: 'local_storage' }),
      page.mouse.move(0, 0),
    ])
    idle.push(kept)
  }
  return { ...kept, giveBack }
}

async function openToKeep(browser: Browser): Promise<Kept> {
  // A zone that Playwright has set cannot be changed.
  const opened = await open(browser, { timezoneId: undefined })
  return { ...opened, devTools: await opened.page.context().newCDPSession(opened.page) }
}
