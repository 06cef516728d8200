import type { Page } from '@playwright/test'
import { createApi } from '@/test/http/api'
import { pending, schedule, write } from '@/test/http/pages'
import type { TestWorkspace } from '@/test/http/workspace'
import { press, rowOf } from './support/content'
import { expect, test } from './support/fixtures'

/** The shell asks for its status once the page answers to the pointer. */
async function openSection(page: Page, { slug }: TestWorkspace, section: string) {
  await Promise.all([
    page.waitForResponse(/\/api\/desk\/.+\/deskStatus\?/),
    page.goto(`/w/${slug}/settings/${section}`),
  ])
}

const sidebarOf = (page: Page) => page.getByRole('complementary', { name: 'Sidebar' })

async function chooseFor(page: Page, name: string, item: string) {
  await press(page, `Actions for ${name}`)
  await page.getByRole('menuitem', { name: item }).click()
}

test('an admin changes the workspace, and is told first what a change of locales does', async ({
  pageAs,
  workspace,
}) => {
  await write(workspace, ['Apples', 'Pears'])
  const page = await pageAs('Admin')
  await openSection(page, workspace, '')
  await expect(page).toHaveURL(/settings\/workspace$/)
  await page.getByLabel('Name').fill('Wochenblatt')
  await page.getByLabel('Default time zone').click()
  await page.getByPlaceholder('Search by city').fill('Berlin')
  await page.getByRole('option', { name: 'Europe/Berlin' }).click()
  await page.getByRole('combobox', { name: 'Add a locale' }).click()
  await page.getByPlaceholder('Search, or type a tag').fill('de-CH')
  await page.getByRole('option', { name: 'Swiss High German' }).click()
  await page.getByRole('button', { name: /Make default.*Swiss/ }).click()
  await press(page, 'Remove English')
  await press(page, 'Save changes')

  const dialog = page.getByRole('dialog')
  await expect(dialog).toContainText('Swiss High German becomes the default.')
  await expect(dialog).toContainText('Its text stays in 2 documents.')
  expect(await workspace.api.get('')).toMatchObject({ name: 'Newsroom' })
  await dialog.getByRole('button', { name: 'Save changes' }).click()
  await expect(sidebarOf(page)).toContainText('Wochenblatt')
  expect(await workspace.api.get('')).toMatchObject({ timeZone: 'Europe/Berlin', locales: ['de-CH', 'fr'] })

  await page.getByRole('link', { name: 'Status' }).click()
  await expect(page.getByRole('region', { name: 'Scheduler' })).toContainText('The built-in ticker')
  await expect(page.getByRole('region', { name: 'Hooks' })).toContainText('Not set')
  await expect(page.getByText('The heartbeat is not set up')).toBeVisible()
})

test('an admin creates, tightens and deletes collections, and the sidebar follows', async ({ pageAs, workspace }) => {
  await schedule(workspace, await write(workspace, ['Apples', 'Pears']), '2099-01-01T09:00:00Z')
  const page = await pageAs('Admin')
  const dialog = page.getByRole('dialog')
  await openSection(page, workspace, 'collections')

  await press(page, 'New collection')
  await dialog.getByLabel('Name').fill('Posts')
  await press(page, 'Create collection')
  await expect(dialog.getByRole('alert')).toContainText('Another collection has the path "posts"')
  await dialog.getByLabel('Name').fill('Field Notes')
  await press(page, 'Create collection')
  await expect(rowOf(page, 'Field Notes')).toContainText('/field-notes')
  await expect(sidebarOf(page).getByRole('link', { name: 'Field Notes' })).toBeVisible()

  await chooseFor(page, 'Posts', 'Edit')
  await dialog.getByLabel('Name').fill('Stories')
  await dialog.getByRole('radio', { name: 'Approval needed' }).check()
  await expect(dialog).toContainText('This rule suspends 2 scheduled publications.')
  await press(page, 'Save and suspend 2')
  await expect(sidebarOf(page).getByRole('link', { name: 'Stories' })).toBeVisible()
  await expect(sidebarOf(page).getByRole('link', { name: 'Queue' })).toContainText('2')
  expect(await pending(workspace)).toEqual(Array(2).fill(expect.stringContaining('needs_reconfirm')))

  await press(page, 'Actions for Stories')
  await expect(page.getByRole('menuitem', { name: 'Delete' })).toContainText('It still holds 2 documents.')
  await page.keyboard.press('Escape')
  await expect(page.getByRole('menu', { includeHidden: true })).toHaveCount(0)
  await chooseFor(page, 'Field Notes', 'Delete')
  await press(page, 'Delete collection')
  await expect(dialog).toBeHidden()
  await expect(sidebarOf(page).getByRole('link')).not.toContainText(['Field Notes'])
})

test('a Viewer makes a token that expires and holds no more than they do, copies it and revokes it', async ({
  pageAs,
  workspace,
  app,
}) => {
  await workspace.api.post('/tokens', { name: 'Not theirs', abilities: ['audit.read'] })
  const page = await pageAs('Viewer', { permissions: ['clipboard-read', 'clipboard-write'] })
  await openSection(page, workspace, 'tokens')
  await expect(page.getByRole('heading', { name: 'No tokens yet' })).toBeVisible()
  await press(page, 'New token')
  await page.getByLabel('Name').fill('Importer')
  await page.getByLabel('Expires').selectOption('In a week')
  await page.getByRole('checkbox', { name: 'Posts: Read' }).check()
  await expect(page.getByRole('checkbox', { name: 'Posts: Publish' })).toBeDisabled()
  await press(page, 'Create token')
  await page.getByRole('button', { name: 'Copy' }).click()
  await expect(page.getByText('Copied').first()).toBeVisible()
  const secret = await page.evaluate(() => navigator.clipboard.readText())

  await press(page, 'Done')
  await expect(rowOf(page, 'Importer')).toContainText('Read in Posts.')
  await expect(rowOf(page, 'Importer')).toContainText(/Never used\.Expires on/)
  expect(await page.content()).not.toContain(secret)
  const api = createApi(`${app.url}/api/v1/workspaces/${workspace.slug}`, secret)
  expect(await api.get('')).toMatchObject({ abilities: ['collections.posts.read'] })
  const { expiresAt, createdAt } = (await workspace.api.get('/tokens')).items.find(({ name }) => name === 'Importer')
  expect((Date.parse(expiresAt) - Date.parse(createdAt)) / 86_400_000).toBeCloseTo(7)

  await press(page, 'Revoke Importer')
  await press(page, 'Revoke token')
  await expect(page.getByRole('heading', { name: 'No tokens yet' })).toBeVisible()
  expect((await api.send('GET', '')).status).toBe(401)
})

test('a double press makes one token, whose secret outlasts a stray click and Escape', async ({
  pageAs,
  workspace,
}) => {
  const page = await pageAs('Editor')
  await openSection(page, workspace, 'tokens')
  await press(page, 'New token')
  await page.getByLabel('Name').fill('Importer')
  await page.getByLabel('Expires').selectOption('7')
  await page.getByRole('checkbox', { name: 'Posts: Read' }).check()
  await expect(page.getByRole('checkbox', { name: 'Posts: Publish' })).toBeEnabled()
  await expect(page.getByRole('checkbox', { name: 'Manage the workspace' })).toBeDisabled()
  await page.getByRole('button', { name: 'Create token' }).evaluate((button: HTMLElement) => {
    button.click()
    button.click()
  })

  const secret = page.getByRole('textbox', { name: 'Token' })
  const shown = await secret.inputValue()
  await page.mouse.click(5, 5)
  await page.keyboard.press('Escape')
  // The second half of a double click, which finds this button where the first had found another.
  await page.getByRole('button', { name: 'Done' }).dispatchEvent('click', { detail: 2 })
  await expect(secret).toHaveValue(shown)

  await press(page, 'Done')
  await expect(page.getByRole('button', { name: 'New token' })).toBeFocused()
  expect((await workspace.api.get('/tokens')).items.filter(({ name }) => name === 'Importer')).toHaveLength(1)
})
