import { AxeBuilder } from '@axe-core/playwright'
import type { Page } from '@playwright/test'
import { sectionsOffered } from '@/components/settings/sections'
import { SCREENS } from '@/components/shell/screens'
import { ALL_ABILITIES } from '@/lib/identity/access/abilities'
import { ADMIN } from '@/test/http/api'
import { FAR_AHEAD } from '@/test/http/pages'
import { startReceiver } from '@/test/receiver'
import { NO_ADMIN } from './support/app'
import { open, press, rowOf } from './support/content'
import { answer, button, choose, createPost, field, openEditor } from './support/editor'
import { setupLink } from './support/first-run'
import { expect, test } from './support/fixtures'
import { chooseToImport } from './support/import'
import { signIn } from './support/workspace'

const DESKTOP = { width: 1440, height: 900 }
const PHONE = { width: 390, height: 800 }

/** These are the slowest rules. Only colours differ between the themes, and none between the widths. */
const COLOUR_RULES = ['color-contrast', 'link-in-text-block']

const SERIOUS = ['serious', 'critical']

const everyRule = (axe: AxeBuilder) => axe
const onlyColour = (axe: AxeBuilder) => axe.withRules(COLOUR_RULES)
const butColour = (axe: AxeBuilder) => axe.disableRules(COLOUR_RULES)

async function findings(page: Page, colorScheme: 'light' | 'dark', rules = everyRule): Promise<string[]> {
  await page.emulateMedia({ colorScheme })
  // Loading axe takes as long as a run, and a page keeps it.
  const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : undefined
  // The legacy mode spares a second page for each run, and differs only for frames, of which there are none.
  const axe = new AxeBuilder({ page, axeSource }).setLegacyMode().options({ resultTypes: ['violations'] })
  const { violations } = await rules(axe).analyze()
  return violations
    .filter(({ impact }) => SERIOUS.includes(impact!))
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`))
}

/** Checks what is on the page now, in both themes and at both widths, and goes on whatever it finds. */
async function check(page: Page, name: string) {
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0)
  const size = page.viewportSize()!
  await page.setViewportSize(DESKTOP)
  expect.soft(await findings(page, 'dark', onlyColour), `${name}, dark`).toEqual([])
  expect.soft(await findings(page, 'light'), `${name}, light`).toEqual([])

  await page.setViewportSize(PHONE)
  expect.soft(await findings(page, 'light', butColour), `${name}, on a phone`).toEqual([])
  const overflow = await page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll('[role=dialog]')].map(
      (box) => box.scrollWidth - box.clientWidth,
    ),
  )
  expect.soft(Math.max(...overflow), `${name} scrolls sideways`).toBe(0)
  await page.setViewportSize(size)
}

async function checkDialog(page: Page, name: string) {
  await expect(page.getByRole('dialog')).toBeVisible()
  await check(page, name)
  await page.keyboard.press('Escape')
  await expect(page.getByRole('dialog')).toBeHidden()
}

const visit = (page: Page, address: string) => page.goto(address, { waitUntil: 'networkidle' })

test.use({ viewport: DESKTOP, reducedMotion: 'reduce' })

test('the pages before sign-in are accessible', async ({ startApp, workspace: { api }, page }) => {
  const [roles, members] = [await api.get('/roles'), await api.get('/members')]
  const invitation = await api.post('/invitations', { email: 'new@example.com', roleId: roles.items[0].id })
  const reset = await api.post(`/members/${members.items[0].id}/reset-link`, {})
  const setup = await setupLink(await startApp({ env: NO_ADMIN }))
  for (const address of ['/login', '/nowhere', '/reference', invitation.url, reset.url, setup]) {
    await visit(page, address)
    await check(page, new URL(page.url()).pathname)
  }
})

test.describe('with the sample content', () => {
  let desk: string

  test.beforeEach(async ({ app, workspace, page }) => {
    desk = `/w/${workspace.slug}`
    await signIn(page.context(), app, ADMIN)
    await open(page, workspace, 'documents')
    await press(page, 'Add sample content')
    await answer(page, 'Add samples')
    await expect(page.getByText('4 public')).toBeVisible()
  })

  test('the readable site is accessible', async ({ page, workspace }) => {
    for (const path of ['', '/guides/plan-your-visit', '/posts/a-year-without-peat', '/posts/nothing']) {
      await page.goto(`/site/${workspace.slug}${path}`)
      await check(page, `The site at ${path || '/'}`)
    }
  })

  test('a preview, the Share dialog and a shared version are accessible', async ({ page, workspace }) => {
    await page.getByRole('link', { name: 'Lantern walks return' }).click()
    await expect(field(page, 'Body')).toBeVisible()
    await press(page, 'Share')
    await answer(page, 'Create link')
    const url = await page.getByLabel('Link to version').inputValue()
    await answer(page, 'Make another')
    await checkDialog(page, 'Share')
    await page.goto(url)
    await check(page, 'A shared version')
    await page.goto(`/preview/${workspace.slug}/${FAR_AHEAD}?wallTime=2038-10-31T01:30`)
    await check(page, 'A preview')
  })

  test('every screen and every section of Settings is accessible', async ({ page }) => {
    const sections = sectionsOffered({ abilities: ALL_ABILITIES, collections: [], isSiteAdmin: true }).map(
      ({ path }) => `settings/${path}`,
    )
    for (const path of [...SCREENS.map(({ path }) => path), ...sections]) {
      await visit(page, `${desk}/${path}`)
      await check(page, path)
    }
    await visit(page, '/new-workspace')
    await check(page, 'New workspace')
  })

  test('the editor and its dialogs are accessible', async ({ page }) => {
    await page.getByRole('link', { name: 'Lantern walks return' }).click()
    await expect(field(page, 'Body')).toBeVisible()
    await check(page, 'The editor')
    await press(page, 'History')
    await checkDialog(page, 'History')
    await press(page, 'Reschedule')
    await checkDialog(page, 'The time picker')
    await press(page, 'Review and confirm')
    await expect(page.getByRole('insertion').first()).toBeVisible()
    await checkDialog(page, 'Review and confirm')
  })

  test('the preview of an import is accessible', async ({ page }) => {
    await visit(page, `${desk}/import`)
    await chooseToImport(page, { name: 'plan.csv', text: 'Title,Date\nAn idea,2055-06-03\nA slip,2055-02-30' })
    await expect(rowOf(page, 'An idea')).toBeVisible()
    await check(page, 'The preview of an import')
  })

  test('the dialogs of the shell and the lists are accessible', async ({ page }) => {
    await visit(page, `${desk}/documents?set=Glasshouse opening`)
    await press(page, 'Go to or find')
    await check(page, 'The palette')
    await page.getByRole('option', { name: 'Keyboard shortcuts' }).click()
    await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toBeVisible()
    await checkDialog(page, 'Keyboard shortcuts')
    await press(page, 'Remove samples')
    await checkDialog(page, 'A confirmation')
    await page.getByRole('table').getByRole('checkbox').first().check()
    await check(page, 'A selection')
    await press(page, 'Schedule Set Publish')
    await page.getByRole('dialog').locator('[type=submit]').click()
    await expect(page.getByRole('dialog')).toContainText('The glasshouse, room by room')
    await check(page, 'The preview of a launch')

    await visit(page, `${desk}/deployments`)
    await rowOf(page, 'Step-free routes').getByText('Step-free routes').click()
    await checkDialog(page, 'A deployment')
  })
})

test('a failing webhook and its dialogs are accessible', async ({ pageAs, workspace: { api, slug } }) => {
  const receiver = await startReceiver()
  receiver.answer = () => 500
  const { id } = await api.post('/webhooks', { url: receiver.url, events: ['deployment.live'] })
  await api.post(`/webhooks/${id}/test`, {})
  await receiver.stop()

  const page = await pageAs('Admin', { viewport: DESKTOP, reducedMotion: 'reduce' })
  await visit(page, `/w/${slug}/settings/webhooks/${id}`)
  await check(page, 'A webhook')
  await press(page, 'Edit')
  await checkDialog(page, 'Edit webhook')
  await press(page, 'Webhook tested')
  await checkDialog(page, 'A delivery')
})

test('on a phone, a toast covers no part of a dialog', async ({ pageAs, workspace }) => {
  const page = await openEditor(await pageAs('Editor', { viewport: PHONE }), workspace, await createPost(workspace))
  await choose(page, /^Status/, 'Approve')
  const toast = page.locator('[data-sonner-toast]')
  // Pointing at a toast holds it on the screen.
  await toast.hover()
  await button(page, 'Schedule publication').press('Enter')
  const [dialog, note] = [await page.getByRole('dialog').boundingBox(), await toast.boundingBox()]
  expect(note!.y + note!.height).toBeLessThanOrEqual(dialog!.y)
})
