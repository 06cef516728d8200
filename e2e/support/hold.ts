import { expect, type Page, type Route } from '@playwright/test'

/** Holds the next request that `cause` makes, and gives it once it has arrived. */
type Hold = (cause: () => Promise<void>) => Promise<Route>

/**
 * Lets a test hold requests to `url`. Call it before the page loads: Chromium can miss a request that is sent just as
 * interception is turned on or off.
 */
export async function holding(page: Page, url: string): Promise<Hold> {
  let held: Route[] | undefined
  await page.route(url, (route) => (held?.length === 0 ? held.push(route) : route.continue()))
  return async (cause) => {
    held = []
    await cause()
    await expect.poll(() => held?.length).toBe(1)
    return held[0]!
  }
}
