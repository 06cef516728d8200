import type { Page } from '@playwright/test'
import { answer } from './editor'
import { expect } from './expect'

/** Picks a file with this text, or else files or a folder on disk. */
export async function chooseToImport(
  page: Page,
  what: { name: string; text: string } | string,
  button = 'Choose files',
) {
  const choosing = page.waitForEvent('filechooser')
  await page.getByRole('button', { name: button }).press('Enter')
  const files = typeof what === 'string' ? what : { name: what.name, mimeType: '', buffer: Buffer.from(what.text) }
  await (await choosing).setFiles(files)
}

export const previewOf = (page: Page) => page.getByRole('region', { name: 'Preview' })

export async function confirmImport(page: Page) {
  await page.getByRole('button', { name: 'Import…' }).click()
  await answer(page, 'Import')
  await expect(page.getByRole('heading', { name: /^Imported/ })).toBeVisible()
}
