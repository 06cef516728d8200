import { open } from './support/content'
import { expect, test } from './support/fixtures'

test('the server renders the chosen theme and the last zone, so that nothing flashes', async ({
  pageAs,
  workspace,
}) => {
  const page = await pageAs('Viewer', { timezoneId: 'Asia/Tokyo' })
  await page.goto(`/w/${workspace.slug}`)
  await expect(page.getByRole('timer')).toContainText('Asia/Tokyo')
  await page.getByRole('button', { name: 'Account: Viewer' }).click()
  await page.getByRole('menuitemradio', { name: 'Dark' }).click()
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark')

  const html = await (await page.request.get(page.url())).text()
  expect(html).toContain('data-theme="dark"')
  expect(html).toContain('>Asia/Tokyo<')
})

test('a lapsed sign-in is announced, and the page stays', async ({ pageAs, workspace }) => {
  const page = await pageAs('Editor')
  await open(page, workspace, 'documents')
  const cookies = await page.context().cookies()
  await page.context().clearCookies()
  await expect(page.getByRole('link', { name: 'Sign in again' })).toBeVisible()
  await expect(page).toHaveURL(/documents$/)
  await page.context().addCookies(cookies)
  await expect(page.getByRole('link', { name: 'Sign in again' })).toBeHidden()
})
