import { NO_ADMIN } from './support/app'
import { press } from './support/content'
import { field } from './support/editor'
import { setupLink, setUpWithSamples } from './support/first-run'
import { expect, test } from './support/fixtures'

test.use({ appOptions: { env: NO_ADMIN } })

test('the pictures of the docs', async ({ app, page }) => {
  await page.goto(await setupLink(app))
  const desk = await setUpWithSamples(page)
  await expect(page.getByText('4 public')).toBeVisible()

  async function shoot(name: string) {
    await page.mouse.move(0, 0)
    await page.waitForLoadState('networkidle')
    await expect(page.locator('[aria-busy=true], [data-sonner-toast]')).toHaveCount(0)
    await page.screenshot({ path: `docs/images/${name}.png` })
  }
  const visit = (screen: string) => page.goto(`${desk}/${screen}`, { waitUntil: 'networkidle' })

  await visit('documents')
  await shoot('documents')

  await page.getByRole('link', { name: 'Why we are letting the old mulberry lean' }).click()
  await expect(field(page, 'Body')).toBeVisible()
  await shoot('editor')
  await press(page, 'Schedule publication')
  await shoot('schedule')

  await visit('queue')
  await press(page, 'Review and confirm')
  await expect(page.getByRole('insertion').first()).toBeVisible()
  await shoot('queue')

  await visit('documents?set=Glasshouse opening')
  await press(page, 'Schedule Set Publish')
  await page.getByRole('dialog').locator('[type=submit]').click()
  await expect(page.getByRole('dialog')).toContainText('The glasshouse, room by room')
  await shoot('launch')

  await visit('deployments')
  await shoot('deploy')
})
