import { expect, type Locator, type Page } from '@playwright/test'
import type { TestWorkspace } from '@/test/http/workspace'

/** Opens a list, and waits until it answers to the keyboard and the pointer, which is when it first asks for its rows. */
export async function open(page: Page, { slug }: TestWorkspace, screen: string): Promise<void> {
  await Promise.all([
    page.waitForResponse(/\/api\/desk\/.+\/(listDocuments|listSchedules|listDeployments|getCalendar)\?/),
    page.goto(`/w/${slug}/${screen}`),
  ])
}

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
