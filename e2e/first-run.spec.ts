import { NO_ADMIN } from './support/app'
import { open, press, rowOf } from './support/content'
import { answer, field } from './support/editor'
import { setupLink, setUpWithSamples } from './support/first-run'
import { expect, test } from './support/fixtures'

test('the set-up link leads past the samples to a scheduled post, which outlives them', async ({ startApp, page }) => {
  const app = await startApp({ env: NO_ADMIN })
  const read = async () => (await fetch(`${app.url}/site/harbour-gardens`)).text()
  await page.goto(await setupLink(app))
  await setUpWithSamples(page)
  await expect(page.getByText('15 sample documents: 4 public on your site, and 4 scheduled')).toBeVisible()
  expect(await read()).toContain('A year without peat')

  await press(page, 'New document')
  await page.getByRole('menuitem', { name: 'Posts' }).click()
  await field(page, 'Body').fill('We are here.')
  await field(page, 'Title').fill('Hello')
  await expect(page).toHaveTitle('New document · Presstime')
  await press(page, 'Schedule publication')
  await answer(page, 'Schedule')
  await expect(page.getByRole('main').getByText('Scheduled for')).toBeVisible()
  await expect(page).toHaveTitle('Hello · Presstime')

  await page.getByRole('link', { name: 'Documents', exact: true }).click()
  await expect(page).toHaveTitle('Documents · Presstime')
  await press(page, 'Remove samples')
  await answer(page, 'Remove samples')
  await expect(page.getByRole('table').getByRole('link')).toHaveText(['Hello'])
  await expect(rowOf(page, 'Hello')).toContainText('Scheduled')
  await expect(page.getByRole('list', { name: 'Collections and sets' }).getByRole('link')).toHaveText(['Posts'])
  expect(await read()).toContain('Nothing has been published yet.')
})

test('an empty list offers the samples to an admin alone', async ({ pageAs, workspace }) => {
  const [editor, admin] = [await pageAs('Editor'), await pageAs('Admin')]
  await open(editor, workspace, 'documents')
  await expect(editor.getByRole('link', { name: 'Write the first post' })).toBeVisible()
  await expect(editor.getByText('Add sample content')).toBeHidden()

  await open(admin, workspace, 'documents')
  await press(admin, 'Add sample content')
  await expect(admin.getByRole('dialog')).toContainText('public on your site')
  await answer(admin, 'Add samples')
  await expect(rowOf(admin, 'Lantern walks return')).toContainText('Needs re-confirmation')
  await expect(admin.getByRole('navigation').getByRole('link', { name: 'Guides' })).toBeVisible()
})
