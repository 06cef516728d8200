import { sectionsOffered } from '@/components/settings/sections'
import { SCREENS } from '@/components/shell/screens'
import { ALL_ABILITIES } from '@/lib/identity/access/abilities'
import { FAR_AHEAD, revise, write } from '@/test/http/pages'
import { checkAccess, checkDialog, DESKTOP, PHONE } from './support/accessibility'
import { navigate, open, press, rowOf } from './support/content'
import { answer, button, choose, createPost, field, openEditor } from './support/editor'
import { expect, test } from './support/fixtures'
import { chooseToImport } from './support/import'

test('the pages before sign-in are accessible', async ({ workspace: { api }, pageAs }) => {
  const [roles, members] = [await api.get('/roles'), await api.get('/members')]
  const invitation = await api.post('/invitations', { email: 'new@example.com', roleId: roles.items[0].id })
  const reset = await api.post(`/members/${members.items[0].id}/reset-link`, {})
  const page = await pageAs('Visitor', { viewport: DESKTOP })
  for (const address of ['/login', '/nowhere', invitation.url, reset.url]) {
    await page.goto(address, { waitUntil: 'networkidle' })
    await checkAccess(page, new URL(page.url()).pathname)
  }
})

test('an admin adds the samples, and with them every screen, dialog and public page is accessible', async ({
  pageAs,
  workspace,
}) => {
  test.slow()
  const page = await pageAs('Admin', { viewport: DESKTOP })
  const visit = (screen: string) => navigate(page, workspace, screen)
  await open(page, workspace, 'documents')
  await press(page, 'Add sample content')
  await expect(page.getByRole('dialog')).toContainText('public on your site')
  await answer(page, 'Add samples')
  await expect(page.getByText('5 public')).toBeVisible()
  await expect(rowOf(page, 'Lantern walks return')).toContainText('Needs re-confirmation')
  await expect(page.getByRole('navigation').getByRole('link', { name: 'Guides' })).toBeVisible()
  await checkAccess(page, 'The shell and the documents', { whole: true })

  await test.step('the screens and the sections of Settings', async () => {
    // Documents has been checked, and Settings leads to its first section.
    const screens = SCREENS.map(({ path }) => path).filter((path) => path !== 'documents' && path !== 'settings')
    const sections = sectionsOffered({ abilities: ALL_ABILITIES, collections: [] }).map(
      ({ path }) => `settings/${path}`,
    )
    for (const path of [...screens, ...sections]) {
      await visit(path)
      await checkAccess(page, path, { whole: path === 'calendar' })
    }
  })

  await test.step('the preview of an import', async () => {
    await visit('import')
    await chooseToImport(page, { name: 'plan.csv', text: 'Title,Date\nAn idea,2055-06-03\nA slip,2055-02-30' })
    await expect(rowOf(page, 'An idea')).toBeVisible()
    await checkAccess(page, 'The preview of an import')
  })

  await test.step('the dialogs of the shell and the lists', async () => {
    await visit('documents?set=Glasshouse opening')
    await press(page, 'Go to or find')
    await expect(page.getByRole('option', { name: 'Keyboard shortcuts' })).toBeVisible()
    await checkAccess(page, 'The palette')
    await page.getByRole('option', { name: 'Keyboard shortcuts' }).click()
    await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toBeVisible()
    await checkDialog(page, 'Keyboard shortcuts')
    await press(page, 'Remove samples')
    await checkDialog(page, 'A confirmation')
    await page.getByRole('table').getByRole('checkbox').first().check()
    await checkAccess(page, 'A selection')
    await press(page, 'Schedule Set Publish')
    await page.getByRole('dialog').locator('[type=submit]').click()
    await expect(page.getByRole('dialog')).toContainText('The glasshouse, room by room')
    await checkDialog(page, 'The preview of a set')

    await visit('deployments')
    await rowOf(page, 'Step-free routes').getByText('Step-free routes').click()
    await checkDialog(page, 'A deployment')
  })

  await test.step('a release that an edit has stopped, and its review', async () => {
    const drafts = await write(workspace, ['New prices', 'Announcement'])
    const release = { ids: drafts.map(({ id }) => id), release: 'Prices', publishAt: FAR_AHEAD, dryRun: false }
    const { releaseId } = await workspace.api.post('/schedules/bulk', release)
    await revise(workspace, drafts[0]!)
    await visit(`releases/${releaseId}`)
    await expect(page.getByText('1 of 2 pages is ready')).toBeVisible()
    await checkAccess(page, 'A release')
    await press(page, 'Review and confirm')
    await checkDialog(page, 'The review of a release')
  })

  const shared = await test.step('the editor and its dialogs', async () => {
    await visit('documents')
    await page.getByRole('link', { name: 'Lantern walks return' }).click()
    await expect(field(page, 'Body')).toBeVisible()
    await checkAccess(page, 'The editor', { whole: true })
    await press(page, 'History')
    await checkDialog(page, 'History')
    await press(page, 'Reschedule')
    await checkDialog(page, 'The time picker')
    await press(page, 'Review and confirm')
    await expect(page.getByRole('insertion').first()).toBeVisible()
    await checkDialog(page, 'Review and confirm')
    await press(page, 'Share')
    await answer(page, 'Create link')
    const url = await page.getByLabel('Link to version').inputValue()
    await answer(page, 'Make another')
    await checkDialog(page, 'Share')
    return url
  })

  await test.step('the site, a preview and a shared version', async () => {
    const paths = ['', '/guides/plan-your-visit', '/posts/a-year-without-peat', '/posts/nothing']
    const preview = `/preview/${workspace.slug}/${FAR_AHEAD}?wallTime=2038-10-31T01:30`
    for (const address of [...paths.map((path) => `/site/${workspace.slug}${path}`), preview, shared]) {
      await page.goto(address)
      await checkAccess(page, address)
    }
  })
})

test('on a phone, a toast covers no part of a dialog', async ({ pageAs, workspace }) => {
  const page = await openEditor(
    await pageAs('Editor', { viewport: PHONE, reducedMotion: 'no-preference' }),
    workspace,
    await createPost(workspace),
  )
  await choose(page, /^Status/, 'Approve')
  const toast = page.locator('[data-sonner-toast]')
  // Pointing at a toast holds it on the screen.
  await toast.hover()
  await button(page, 'Schedule publication').press('Enter')
  const [dialog, note] = [await page.getByRole('dialog').boundingBox(), await toast.boundingBox()]
  expect(note!.y + note!.height).toBeLessThanOrEqual(dialog!.y)
})
