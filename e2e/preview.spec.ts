import type { Locator, Page } from '@playwright/test'
import { FAR_AHEAD, revise, schedule, write } from '@/test/http/pages'
import type { TestWorkspace } from '@/test/http/workspace'
import { PNG } from '@/test/png'
import { press, tabTo } from './support/content'
import { answer, button, createPost, field, openEditor, schedulePost } from './support/editor'
import { expect, test } from './support/fixtures'

const PRIVATE = { 'cache-control': 'private, no-store', 'x-robots-tag': expect.stringContaining('noindex') }
const DAY_AFTER = '2038-06-12T04:00:00.000Z'

async function scheduledWithImage(workspace: TestWorkspace) {
  const { url } = await workspace.api.post('/images', { collection: 'posts', data: PNG.toString('base64') })
  const en = {
    title: 'Opening day',
    body: `![The door](${url}) See [the prices](/site/${workspace.slug}/posts/prices).`,
  }
  const post = await createPost(workspace, { locales: { en, fr: { title: 'Ouverture', body: 'Lundi.' } } })
  await schedulePost(workspace, post)
  return post
}

const link = (scope: Page | Locator, name: string) => scope.getByRole('link', { name, exact: true })
const heading = (page: Page) => page.getByRole('heading', { level: 1 })
const expectImage = (page: Page) => expect(page.getByAltText('The door')).toHaveJSProperty('naturalWidth', 2)

async function newTab(page: Page, opener: Locator): Promise<Page> {
  const [tab] = await Promise.all([page.context().waitForEvent('page'), opener.click()])
  return tab
}

test('an editor opens a scheduled page on the site, follows its links, steps by keyboard and picks a time', async ({
  pageAs,
  workspace,
}) => {
  const post = await scheduledWithImage(workspace)
  await schedule(workspace, await write(workspace, ['Prices']), DAY_AFTER)
  const desk = await openEditor(await pageAs('Editor', { fresh: true }), workspace, post)

  const page = await newTab(desk, link(desk, 'See it on the site'))
  await page.setViewportSize({ width: 390, height: 400 })
  const bar = page.getByRole('region', { name: 'Preview' })
  await expect(heading(page)).toHaveText('Opening day')
  await expect(bar).toContainText('Fri, Jun 11, 2038 5:00 AM Europe/London')
  await expectImage(page)
  expect((await page.reload())!.headers()).toMatchObject(PRIVATE)

  await link(page, 'the prices').click()
  await expect(heading(page)).toHaveText('Page not found')
  await tabTo(page, link(bar, 'Next slot'))
  await page.keyboard.press('Enter')
  await expect(heading(page)).toHaveText('Prices')
  await link(bar, 'Previous slot').press('Enter')
  await expect(link(bar, 'Now')).toBeFocused()
  expect(await page.evaluate(() => scrollY)).toBe(0)

  await bar.getByText('Choose a time').press('Enter')
  await bar.getByLabel('Time zone').selectOption('America/New_York')
  await bar.getByLabel('Date and time').fill('2038-11-07T01:30')
  await page.keyboard.press('Enter')
  await link(bar, 'The second (UTC-5)').click()
  await link(page, 'Newsroom').click()
  await expect(bar.locator('time')).toHaveAttribute('datetime', '2038-11-07T06:30:00.000Z')
  await expect(bar).toContainText('1:30 AM America/New York, UTC-5')
  await expect(page.getByRole('heading', { level: 2 })).toHaveText(['Prices', 'Opening day'])

  await link(bar, 'Back to the desk').click()
  await expect(await newTab(page, link(page, 'Preview the site'))).toHaveURL(`/preview/${workspace.slug}/${FAR_AHEAD}`)
})

test('a preview asks a visitor to sign in, and is not there for someone outside the workspace', async ({
  pageAs,
  workspace,
  api,
}) => {
  const page = await pageAs('Visitor')
  await scheduledWithImage(workspace)
  const address = `/preview/${workspace.slug}/${FAR_AHEAD}/posts/opening-day?locale=fr`
  await page.goto(address)
  await page.getByLabel('Email').fill(workspace.members.Editor.email)
  await page.getByLabel('Password').fill(workspace.members.Editor.password)
  await press(page, 'Sign in')
  await expect(heading(page)).toHaveText('Ouverture')

  await api.post('/workspaces', { slug: `${workspace.slug}-other`, name: 'Other' })
  expect((await page.goto(`/preview/${workspace.slug}-other/now`))!.status()).toBe(404)
})

test('a shared version is read without signing in, until it is revoked', async ({ pageAs, workspace }) => {
  const post = await scheduledWithImage(workspace)
  await revise(workspace, post)
  const page = await openEditor(await pageAs('Editor'), workspace, post)
  await press(page, 'Share')
  await page.getByRole('dialog').getByLabel('Version').selectOption({ label: 'Version 1 (scheduled)' })
  await field(page, 'Who it is for').fill('Legal')
  await answer(page, 'Create link')
  const url = await field(page, 'Link to version 1').inputValue()

  const guest = await pageAs('Visitor')
  await guest.goto(url)
  await expectImage(guest)
  await link(guest, 'français').click()
  await expect(heading(guest)).toHaveText('Ouverture')
  expect((await guest.reload())!.headers()).toMatchObject(PRIVATE)

  await button(page.getByRole('listitem').filter({ hasText: 'Version 1, for Legal' }), 'Revoke').click()
  await press(page, 'Revoke link')
  await expect(page.getByText('There are none.')).toBeVisible()
  await guest.reload()
  await expect(heading(guest)).toHaveText('This link does not work')
})

test('a release is previewed, and browsed by one link without signing in', async ({ pageAs, workspace }) => {
  const { url: image } = await workspace.api.post('/images', { collection: 'posts', data: PNG.toString('base64') })
  const en = { title: 'Opening day', body: `![The door](${image}) See [the prices](prices), and [the map](map).` }
  const pages = [await createPost(workspace, { locales: { en } }), ...(await write(workspace, ['Prices']))]
  const { id } = await workspace.api.post('/releases', { name: 'Spring' })
  await workspace.api.post(`/releases/${id}/items`, { ids: pages.map((each) => each.id) })
  const desk = await pageAs('Editor')
  await desk.goto(`/w/${workspace.slug}/releases/${id}`)
  await expect(desk.getByText('It links to “posts/map”, which will not be live then.')).toBeVisible()

  const preview = await newTab(desk, link(desk, 'Preview'))
  await link(preview.getByRole('main'), 'Opening day').click()
  await link(preview, 'the prices').click()
  await expect(heading(preview)).toHaveText('Prices')
  await expect(preview.getByRole('region', { name: 'Preview' })).toContainText('Spring')

  await press(desk, 'Share')
  await answer(desk, 'Create link')
  const guest = await pageAs('Visitor')
  await guest.goto(await field(desk, 'Link to the release').inputValue())
  await link(guest, 'Opening day').click()
  await expectImage(guest)
  await link(guest, 'the prices').click()
  await expect(heading(guest)).toHaveText('Prices')
})
