import type { Page } from '@playwright/test'
import { FAILURES_ALLOWED } from '@/lib/identity/accounts/throttle'
import { sdkOf } from '@/test/http/clients'
import { FAR_AHEAD } from '@/test/http/pages'
import { tokenOfMember } from '@/test/http/workspace'
import { checkAccess } from './support/accessibility'
import { navigate, refetch } from './support/content'
import { button, createPost } from './support/editor'
import { expect, test } from './support/fixtures'
import { signIn } from './support/workspace'

// One of the last files to run, so the workers that have finished share it.
test.describe.configure({ mode: 'parallel' })

const item = (page: Page, name: string) => page.getByRole('menuitem', { name })
const row = (page: Page, text: string) => page.getByRole('row').filter({ hasText: text })

async function choose(page: Page, about: string, name: string) {
  await button(page, `Actions for ${about}`).click()
  await item(page, name).click()
}

async function takeLink(page: Page, label: string) {
  const url = await page.getByRole('textbox', { name: label }).inputValue()
  await button(page, 'Done').click()
  return url
}

async function invite(page: Page, email: string, role: string) {
  await button(page, 'Invite someone').click()
  await page.getByRole('textbox', { name: 'Email' }).fill(email)
  await page.getByRole('radio', { name: new RegExp(`^${role}`) }).check()
  await button(page, 'Make invitation link').click()
  return takeLink(page, 'Invitation link')
}

test('a newcomer is invited, joins, and has their password reset, each by a link that works once', async ({
  pageAs,
  workspace,
}) => {
  const [admin, page] = [await pageAs('Admin'), await pageAs('Visitor')]
  const email = `new@${workspace.slug}.example.com`
  await admin.goto(`/w/${workspace.slug}/settings/members`)
  const withdrawn = await invite(admin, email, 'Editor')
  await choose(admin, email, 'Revoke invitation')
  await expect(row(admin, email)).toHaveCount(0)
  expect(await (await page.request.get(withdrawn)).text()).toContain('This link does not work')

  // Someone's guesses at the address do not keep out whoever has the link.
  for (let guess = 0; guess < FAILURES_ALLOWED; guess++) {
    await expect(signIn(admin.context(), workspace.app, { email, password: 'a guess' })).rejects.toThrow()
  }
  await page.goto(await invite(admin, email, 'Writer'))
  await expect(page.getByRole('heading')).toHaveText('Join Newsroom')
  await page.getByLabel('Your name').fill('Newcomer')
  await page.getByLabel('Password').fill('the first password')
  await button(page, 'Create account and join').click()
  await expect(page).toHaveURL(`/w/${workspace.slug}/documents`)

  await refetch(admin)
  await expect(row(admin, email)).toContainText('Writer')
  await choose(admin, 'Newcomer', 'Reset password')
  await button(admin, 'Make reset link').click()
  const reset = await takeLink(admin, 'Reset link')
  const elsewhere = await pageAs('Visitor')
  await elsewhere.goto(reset)
  await elsewhere.getByLabel('New password').fill('the second password')
  await button(elsewhere, 'Set password').click()
  await expect(elsewhere).toHaveURL(`/w/${workspace.slug}/documents`)
  expect(await (await elsewhere.request.get(reset)).text()).toContain('This link does not work')
  expect((await page.request.get(`/w/${workspace.slug}/documents`)).url()).toContain('/login')
})

test('someone with an account signs in to join, and their first admin can then no longer reset them', async ({
  api,
  pageAs,
  workspace,
}) => {
  const page = await pageAs('Visitor')
  const slug = `${workspace.slug}-2`
  await api.post('/workspaces', { slug, name: 'Magazine' })
  const roleId = (await api.get(`/workspaces/${slug}/roles`)).items[0].id
  const { email, password } = workspace.members.Writer
  await page.goto((await api.post(`/workspaces/${slug}/invitations`, { email, roleId })).url)
  await page.getByLabel('Password').fill('not their password')
  await button(page, 'Sign in and join').click()
  await expect(page.getByText('do not match an account')).toBeVisible()
  await page.getByLabel('Password').fill(password)
  await button(page, 'Sign in and join').click()
  await expect(page).toHaveURL(`/w/${slug}/documents`)

  const admin = await pageAs('Admin')
  await admin.goto(`/w/${workspace.slug}/settings/members`)
  await button(admin, 'Actions for Writer').click()
  await expect(item(admin, 'Reset password')).toContainText('another workspace')
  await expect(item(admin, 'Reset password')).toBeDisabled()
})

test('an admin makes a role in the grid, gives it to a member, and cannot weaken the last admin', async ({
  pageAs,
  workspace,
}) => {
  const admin = await pageAs('Admin')
  const box = (page: Page, name: string) => page.getByRole('checkbox', { name })
  await admin.goto(`/w/${workspace.slug}/settings/roles`)
  await button(admin, 'New role').click()
  await admin.getByRole('textbox', { name: 'Name' }).fill('Desk manager')
  for (const name of ['All collections: Read', 'Posts: Publish', 'Manage the workspace']) await box(admin, name).check()
  await expect(box(admin, 'Posts: Change status')).toBeChecked()
  await button(admin, 'Create role').click()
  await expect(row(admin, 'Desk manager')).toContainText('0 members')

  await button(admin, 'Admin').click()
  await box(admin, 'All collections: Delete').uncheck()
  await button(admin, 'Save role').click()
  await expect(admin.getByRole('dialog')).toContainText('without an admin')

  await navigate(admin, workspace, 'settings/members')
  await choose(admin, 'Viewer', 'Change role')
  await admin.getByRole('radio', { name: 'Desk manager' }).check()
  await button(admin, 'Change role').click()
  await expect(row(admin, workspace.members.Viewer.email)).toContainText('Desk manager')

  const manager = await pageAs('Viewer')
  await manager.goto(`/w/${workspace.slug}/settings/roles`)
  await button(manager, 'Desk manager').click()
  await box(manager, 'Posts: Delete').click({ force: true })
  await expect(manager.getByRole('tooltip')).toContainText('You do not hold this yourself')
  await expect(box(manager, 'Posts: Delete')).not.toBeChecked()
  await box(manager, 'Manage the workspace').uncheck()
  await button(manager, 'Save role').click()
  await expect(manager.getByText('This section is for admins')).toBeVisible()
})

test('removing a member first lists what they scheduled, which stays in the queue', async ({
  app,
  pageAs,
  workspace,
  request,
}) => {
  const admin = await pageAs('Admin')
  const { slug, members } = workspace
  const token = await app.withRuntime((runtime) => tokenOfMember(runtime, workspace, 'Editor'))
  await sdkOf(workspace, token).schedules.bulk({
    ids: [(await createPost(workspace)).id],
    publishAt: FAR_AHEAD,
    dryRun: false,
  })

  await admin.goto(`/w/${slug}/settings/members`)
  await choose(admin, 'Editor', 'Remove from workspace')
  await expect(admin.getByRole('region', { name: 'Their schedules' })).toContainText(/Opening day.*Scheduled/)
  const queue = await admin.getByRole('link', { name: 'Review in the queue' }).getAttribute('href')
  await button(admin, 'Remove member').click()
  await expect(admin.getByRole('dialog')).toHaveCount(0)
  await expect(row(admin, members.Editor.email)).toHaveCount(0)
  await navigate(admin, workspace, queue!.replace(`/w/${slug}/`, ''))
  await expect(row(admin, 'Opening day')).toContainText('Scheduled')
  await signIn({ request }, app, members.Editor)
  expect(await (await request.get('/')).text()).toContain('You are not in a workspace')
})

test('a member changes their name and password, which signs out only their other browser', async ({
  app,
  pageAs,
  workspace,
  request: other,
}) => {
  const page = await pageAs('Viewer')
  await signIn({ request: other }, app, workspace.members.Viewer)
  await page.goto(`/w/${workspace.slug}/documents`)
  await button(page, 'Account: Viewer').click()
  await item(page, 'Your account').click()
  await page.getByRole('textbox', { name: 'Name' }).fill('Proofreader')
  await button(page, 'Save name').click()
  await expect(button(page, 'Account: Proofreader')).toBeVisible()

  await page.getByLabel('Current password').fill(workspace.members.Viewer.password)
  await page.getByLabel('New password').fill('a newer password')
  await button(page, 'Change password').click()
  await expect(page.getByText('Password changed')).toBeVisible()
  const desk = `${app.url}/w/${workspace.slug}/documents`
  expect((await page.request.get(desk)).url()).toBe(desk)
  expect((await other.get(desk)).url()).toContain('/login')
})

test('a site administrator makes another, and deletes an account', async ({ pageAs, workspace }) => {
  const page = await pageAs('Site administrator')
  await page.goto(`/w/${workspace.slug}/settings/users?q=${workspace.members.Writer.email}`)
  await choose(page, 'Writer', 'Make site administrator')
  await button(page, 'Make site administrator').click()
  await expect(row(page, 'Writer')).toContainText('Site administrator')
  await checkAccess(page, 'All accounts')
  await choose(page, 'Writer', 'Delete account')
  await button(page, 'Delete account').click()
  await expect(page.getByText('Nothing matches')).toBeVisible()
})
