import type { Page } from '@playwright/test'

/**
 * Makes a page's loads wait until React has put what it streamed in place. Until then, a part that the browser has
 * rendered by itself is in the document twice, once hidden, and a locator by text or label finds both.
 */
export function settling(page: Page): Page {
  const [goto, reload] = [page.goto.bind(page), page.reload.bind(page)]
  async function settle<Result>(result: Result): Promise<Result> {
    await page.locator('body > [hidden][id^="S:"]').first().waitFor({ state: 'detached' })
    return result
  }
  page.goto = (...given) => goto(...given).then(settle)
  page.reload = (...given) => reload(...given).then(settle)
  return page
}
