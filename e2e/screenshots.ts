import { wallTimeOf } from '@/lib/platform/time/wall-time'
import { NO_ADMIN } from './support/app'
import { pickTime, press, rowOf } from './support/content'
import { field } from './support/editor'
import { setupLink, setUpWithSamples } from './support/first-run'
import { expect, test, useOwnApp } from './support/fixtures'
import { chooseToImport } from './support/import'

/** The launch really goes out, so that the history shows a slot that was met. */
const LAUNCH_IN_MS = 20_000

const NEXT_YEAR = new Date().getFullYear() + 1

const CALENDAR = `Title;Publish date;Time;Status
Why we are letting the old mulberry lean;25.03.${NEXT_YEAR};10:30;Ready
Notes from the moth count;02.04.${NEXT_YEAR};;Ready
What the bees did all winter;09.04.${NEXT_YEAR};;Idea
A guide to the tulip walk;16.04.${NEXT_YEAR};;Idea
Plant sale: what to expect;31.04.${NEXT_YEAR};08:00;Idea
Open gardens weekend;07.05.${NEXT_YEAR};;Idea`

const ownApp = useOwnApp(() => ({ env: NO_ADMIN }))

test('the pictures of the docs', async ({ page }) => {
  await page.goto(await setupLink(ownApp()))
  const desk = await setUpWithSamples(page)
  await expect(page.getByText('5 public')).toBeVisible()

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

  await visit('releases')
  await page.getByRole('link', { name: 'The café reopens' }).click()
  await page.getByRole('button', { name: 'Step-free routes', exact: true }).click()
  await expect(page.getByRole('insertion').first()).toBeVisible()
  await shoot('release')

  await visit('queue')
  await press(page, 'Review and confirm')
  await expect(page.getByRole('insertion').first()).toBeVisible()
  await shoot('queue')

  await visit('documents?set=Glasshouse opening')
  await press(page, 'Schedule Set Publish')
  await page.getByRole('dialog').locator('[type=submit]').click()
  await expect(page.getByRole('dialog')).toContainText('The glasshouse, room by room')
  await shoot('launch')

  await press(page, 'Change the time')
  const [day, time] = wallTimeOf(Math.ceil(Date.now() / 1000) * 1000 + LAUNCH_IN_MS, 'Europe/London').split('T')
  await pickTime(page, day!, time!)
  await page.keyboard.press('Enter')
  await press(page, 'Schedule 3 pages')
  await expect(page.getByRole('dialog')).toBeHidden()

  await visit('calendar')
  await shoot('calendar')

  await visit('deployments')
  await expect(rowOf(page, 'glasshouse')).toContainText('Live')
  await shoot('deploy')

  await visit('audit')
  await shoot('audit')

  await visit('import')
  await chooseToImport(page, { name: 'Spring calendar.csv', text: CALENDAR })
  await expect(rowOf(page, 'Open gardens')).toBeVisible()
  await shoot('import')

  await page.goto(desk.replace('/w/', '/preview/'))
  await page.getByRole('link', { name: 'Next slot' }).click()
  await page.getByText('Compared with now').click()
  await shoot('preview')
})
