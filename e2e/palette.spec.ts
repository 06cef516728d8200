import type { Page } from '@playwright/test'
import { write } from '@/test/http/pages'
import { open, press } from './support/content'
import { createPost, field, openEditor, save } from './support/editor'
import { expect, test } from './support/fixtures'

const palette = (page: Page) => page.getByRole('dialog', { name: 'Go to or find' })

async function run(page: Page, typed: string, first: string) {
  await page.keyboard.press('ControlOrMeta+k')
  await palette(page).getByRole('combobox').fill(typed)
  await expect(palette(page).getByRole('option', { selected: true })).toContainText(first)
  await page.keyboard.press('Enter')
  await expect(palette(page)).toBeHidden()
}

test('the palette reaches screens, sets, documents and commands by keyboard alone', async ({ pageAs, workspace }) => {
  const [tides] = await write(workspace, ['Tide tables'], { set: 'Spring & summer' })
  const page = await pageAs('Editor')
  await open(page, workspace, 'documents')

  await run(page, 'que', 'Queue')
  await expect(page).toHaveURL(/\/queue$/)
  await run(page, 'summer', 'Spring & summer')
  await expect(page.getByRole('heading', { name: 'Spring & summer' })).toBeVisible()
  await run(page, 'tables tide', 'Tide tables')
  await expect(page).toHaveURL(new RegExp(tides!.id))
  await run(page, 'dark', 'Dark theme')
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark')
  await run(page, 'keys', 'Keyboard shortcuts')
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Bulleted list')
  await page.keyboard.press('Escape')
  await run(page, 'new', 'New document in Posts')
  await expect(page).toHaveURL(/documents\/new\?collection=posts$/)
  await run(page, 'sign out', 'Sign out')
  await expect(page).toHaveURL(/\/login/)
})

test('the palette leaves the body its link key, and an open dialog alone', async ({ pageAs, workspace }) => {
  const page = await openEditor(await pageAs('Editor'), workspace, await createPost(workspace))
  await field(page, 'Body').press('ControlOrMeta+k')
  await expect(field(page, 'Body')).toContainText('[text](https://)')
  await expect(palette(page)).toBeHidden()
  await save(page)

  await field(page, 'Title').press('ControlOrMeta+k')
  await expect(palette(page)).toBeVisible()
  await page.keyboard.press('ControlOrMeta+k')
  await expect(field(page, 'Title')).toBeFocused()

  await press(page, 'Schedule publication')
  await expect(page.getByRole('dialog')).toBeVisible()
  await page.keyboard.press('ControlOrMeta+k')
  await expect(page.locator('[role=dialog]')).toHaveCount(1)
})

test('on a phone, a viewer is offered only what they may open', async ({ pageAs, workspace }) => {
  await write(
    workspace,
    Array.from({ length: 9 }, (_, index) => `Report ${index}`),
  )
  const page = await pageAs('Viewer', { viewport: { width: 390, height: 700 } })
  await open(page, workspace, 'documents')
  await press(page, 'Go to or find')
  await expect(palette(page).getByRole('option', { name: 'Deploy' })).toBeVisible()
  await expect(palette(page).getByRole('option', { name: /Queue|Members|New / })).toHaveCount(0)

  await page.keyboard.type('100%')
  await expect(palette(page).getByRole('status')).toHaveText('Nothing matches.')
  await palette(page).getByRole('combobox').fill('report')
  await palette(page).getByRole('option', { name: 'Show all 9 matches' }).click()
  await expect(page.getByRole('searchbox')).toHaveValue('report')
})
