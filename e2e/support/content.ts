import { expect, type Locator, type Page } from '@playwright/test'
import type { TestWorkspace } from '@/test/http/workspace'

/** Opens a list, and waits until it answers to the keyboard and the pointer, which is when it first asks for its rows. */
export async function open(page: Page, { slug }: TestWorkspace, screen: string): Promise<void> {
  await Promise.all([
    page.waitForResponse(
      /\/api\/desk\/.+\/(listDocuments|listSchedules|listDeployments|getCalendar|browseReleases|getRelease)\?/,
    ),
    page.goto(`/w/${slug}/${screen}`),
  ])
}

/** Goes to another screen of an open desk as a link does, which costs far less than loading it. */
export async function navigate(page: Page, { slug }: TestWorkspace, screen: string): Promise<void> {
  const address = `/w/${slug}/${screen}`
  await page.evaluate((address) => Object(window).next.router.push(address), address)
  await page.waitForURL(({ pathname }) => pathname === address.split('?')[0], { waitUntil: 'commit' })
  await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0)
}

/** Has the page read its data again now, as it does on coming back into view, and not some seconds from now. */
export const refetch = (page: Page) =>
  page.evaluate(() => document.dispatchEvent(new Event('visibilitychange', { bubbles: true })))

/** Fills the open time picker. */
export async function pickTime(page: Page, day: string, time: string): Promise<void> {
  await page.getByRole('dialog').getByLabel('Date', { exact: true }).fill(day)
  await page.getByRole('dialog').getByLabel('Time', { exact: true }).fill(time)
}

export const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click()

export const rowOf = (page: Page, title: string) => page.getByRole('row').filter({ hasText: title })

export const titlesIn = (page: Page) => page.getByRole('table').getByRole('link')

export async function tabTo(page: Page, target: Locator) {
  await expect(target).toBeEnabled()
  await expect(async () => {
    await page.keyboard.press('Tab')
    expect(await target.evaluate((element) => element === document.activeElement)).toBe(true)
  }).toPass({ intervals: [0], timeout: 30_000 })
}
