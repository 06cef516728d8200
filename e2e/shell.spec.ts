import { pending, schedule, write } from '@/test/http/pages'
import { open, pickTime, press } from './support/content'
import { expect, test } from './support/fixtures'

test.use({ appOptions: { env: { PRESSTIME_TICKER: 'off' } } })

const HOUR = 3_600_000

test("the clock is the database's, in the viewer's zone, even when the browser's is an hour out", async ({
  pageAs,
  workspace,
}) => {
  for (const error of [-HOUR, HOUR]) {
    const page = await pageAs('Editor', { timezoneId: 'Asia/Kolkata' })
    await page.clock.install({ time: Date.now() + error })
    await page.goto(`/w/${workspace.slug}`)
    const clock = page.getByRole('timer')
    await expect(clock).toContainText('Asia/Kolkata')
    const shown = Date.parse((await clock.locator('time').getAttribute('datetime'))!)
    expect(Math.abs(shown - Date.now())).toBeLessThan(HOUR / 10)
  }
})

test('the server renders the chosen theme and the last zone, so that nothing flashes', async ({
  pageAs,
  workspace,
}) => {
  const page = await pageAs('Viewer', { timezoneId: 'Asia/Tokyo', colorScheme: 'light' })
  await page.goto(`/w/${workspace.slug}/documents`)
  await expect(page.getByRole('timer')).toContainText('Asia/Tokyo')
  await page.getByRole('button', { name: 'Account: Viewer' }).click()
  await page.getByRole('menuitemradio', { name: 'Dark' }).click()
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark')

  const html = await (await page.request.get(page.url())).text()
  expect(html).toContain('data-theme="dark"')
  expect(html).toContain('>Asia/Tokyo<')
})

test('a silent scheduler and a lapsed sign-in are announced, and the page stays', async ({ pageAs, workspace }) => {
  const page = await pageAs('Editor')
  await page.goto(`/w/${workspace.slug}/documents`)
  await expect(page.getByText('Scheduled publishing needs attention')).toBeVisible()

  const cookies = await page.context().cookies()
  await page.context().clearCookies()
  await expect(page.getByRole('link', { name: 'Sign in again' })).toBeVisible()
  await expect(page).toHaveURL(/documents$/)
  await page.context().addCookies(cookies)
  await expect(page.getByRole('link', { name: 'Sign in again' })).toBeHidden()
})

test('the time picker warns that nothing is sweeping, and still takes the time', async ({ pageAs, workspace }) => {
  await schedule(workspace, await write(workspace, ['Apples']), '2019-03-01T09:00:00Z')
  const page = await pageAs('Editor')
  await open(page, workspace, 'queue')
  await press(page, 'Reschedule')
  await expect(page.getByRole('dialog').getByText('The scheduler has never run')).toBeVisible()
  await pickTime(page, '2055-12-01', '9:00')
  await page.keyboard.press('Enter')
  await expect.poll(() => pending(workspace)).toEqual(['Apples: armed at 2055-12-01T09:00:00.000Z'])
})

test('desk queries refuse strangers, other workspaces and bad input', async ({ pageAs, workspace, request, api }) => {
  const desk = `/api/desk/${workspace.slug}`
  expect((await request.get(`${desk}/deskStatus`)).status()).toBe(401)

  await api.post('/workspaces', { slug: `${workspace.slug}-other`, name: 'Other' })
  const editor = (await pageAs('Editor')).request
  const statusOf = async (path: string) => (await editor.get(path)).status()
  expect(await statusOf(`${desk}/deskStatus`)).toBe(200)
  expect(await statusOf(`${desk}-other/deskStatus`)).toBe(404)
  expect(await statusOf(`${desk}/constructor`)).toBe(404)
  expect(await statusOf(`${desk}/listSlots?input={`)).toBe(422)
  expect(await statusOf(`${desk}/listSlots?input={"limit":0}`)).toBe(422)
})
