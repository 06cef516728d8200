import type { Locator, Page } from '@playwright/test'
import { FAR_AHEAD } from '@/test/http/pages'
import type { TestWorkspace } from '@/test/http/workspace'
import { expect } from './expect'

export const field = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true })
export const button = (scope: Page | Locator, name: string) => scope.getByRole('button', { name, exact: true })

export function createPost({ api }: TestWorkspace, overrides: object = {}) {
  const locales = { en: { title: 'Opening day', body: 'We open on Monday.' } }
  return api.post('/documents', { collection: 'posts', path: 'opening-day', locales, ...overrides })
}

export function schedulePost({ api }: TestWorkspace, post: { id: string; versionId: string }, publishAt = FAR_AHEAD) {
  return api.put(`/documents/${post.id}/schedule`, { publishAt, expectedVersionId: post.versionId })
}

/** Returns once the page is interactive, which is when the body appears. */
export async function openEditor(page: Page, { slug }: TestWorkspace, { id }: { id: string }): Promise<Page> {
  await page.goto(`/w/${slug}/documents/${id}`)
  await field(page, 'Body').waitFor()
  return page
}

export async function writeBody(page: Page, text: string): Promise<void> {
  await field(page, 'Body').press('ControlOrMeta+a')
  await page.keyboard.insertText(text)
}

/** Presses a button of the open dialog. It uses the keyboard, since a note that arrives can move the button in mid-click. */
export async function answer(page: Page, name: string): Promise<void> {
  const pressed = button(page.getByRole('dialog'), name)
  await pressed.click({ trial: true })
  await pressed.press('Enter')
}

export async function choose(page: Page, menu: string | RegExp, item: string): Promise<void> {
  await page.getByRole('button', { name: menu }).click()
  await page.getByRole('menuitem', { name: item }).click()
}

export async function save(page: Page): Promise<void> {
  await page.keyboard.press('ControlOrMeta+s')
  await expectSaved(page)
}

export async function expectSaved(page: Page): Promise<void> {
  await expect(page.getByText('Saved', { exact: true })).toBeVisible()
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0)
}
