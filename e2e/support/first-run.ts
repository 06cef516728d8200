import type { Page } from '@playwright/test'
import { ADMIN } from '@/test/http/api'
import type { App } from './app'

/** What an app that was started with `NO_ADMIN` printed. */
export async function setupLink({ launcher }: App): Promise<string> {
  await launcher.printed(/setup\?token=/)
  return /http\S+setup\?token=[\w-]+/.exec(launcher.stdout())![0]
}

export async function fillSetup(page: Page, name: string, siteName: string): Promise<void> {
  await page.getByLabel('Your name').fill(name)
  await page.getByLabel('Email').fill(ADMIN.email)
  await page.getByLabel('Password').fill(ADMIN.password)
  await page.getByLabel('Site name').fill(siteName)
}

/** Sends the open set-up form with the samples ticked, and gives the workspace's address. */
export async function setUpWithSamples(page: Page): Promise<string> {
  await fillSetup(page, 'Managing editor', 'Harbour Gardens')
  await page.getByLabel('Add sample content').check()
  await page.getByRole('button', { name: 'Create account' }).click()
  await page.waitForURL(/documents$/)
  return page.url().replace('/documents', '')
}
