import type { Page } from '@playwright/test'
import { FAILURES_ALLOWED } from '@/lib/identity/accounts/throttle'
import { ADMIN } from '@/test/http/api'
import { button, createPost, openEditor } from './support/editor'
import { expect, test } from './support/fixtures'
import { signIn } from './support/workspace'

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
  page,
  pageAs,
  workspace,
  browser,
}) => {
  const admin = await pageAs('Admin')
  const email = `new@${workspace.slug}.example.com`
  await admin.goto(`/w/${workspace.slug}/settings/members`)
  const withdrawn = await invite(admin, email, 'Editor')
  await choose(admin, email, 'Revoke invitation')
  await expect(row(admin, email)).toHaveCount(0)
  await page.goto(withdrawn)
  await expect(page.getByRole('heading')).toHaveText('This link does not work')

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

  await admin.reload()
  await expect(row(admin, email)).toContainText('Writer')
  await choose(admin, 'Newcomer', 'Reset password')
  await button(admin, 'Make reset link').click()
  const reset = await takeLink(admin, 'Reset link')
  const elsewhere = await browser.newPage()
  await elsewhere.goto(reset)
  await elsewhere.getByLabel('New password').fill('the second password')
  await button(elsewhere, 'Set password').click()
  await expect(elsewhere).toHaveURL(`/w/${workspace.slug}/documents`)
  await elsewhere.goto(reset)
  await expect(elsewhere.getByRole('heading')).toHaveText('This link does not work')
  await elsewhere.close()
  await page.reload()
  await expect(page).toHaveURL(/\/login/)
})

test('someone with an account signs in to join, and their first admin can then no longer reset them', async ({
  api,
  page,
  pageAs,
  workspace,
}) => {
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

  await admin.goto(`/w/${workspace.slug}/settings/members`)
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

test('removing a member first lists what they scheduled, which stays in the queue', async ({ pageAs, workspace }) => {
  const [admin, editor] = [await pageAs('Admin'), await pageAs('Editor')]
  const { slug, api, members } = workspace
  await openEditor(editor, workspace, await createPost(workspace))
  await button(editor, 'Schedule publication').click()
  await button(editor.getByRole('dialog'), 'Schedule').click()
  await expect.poll(async () => (await api.get('/schedules')).total).toBe(1)

  await admin.goto(`/w/${slug}/settings/members`)
  await choose(admin, 'Editor', 'Remove from workspace')
  await expect(admin.getByRole('region', { name: 'Their schedules' })).toContainText(/Opening day.*Scheduled/)
  const queue = await admin.getByRole('link', { name: 'Review in the queue' }).getAttribute('href')
  await button(admin, 'Remove member').click()
  await expect(admin.getByRole('dialog')).toHaveCount(0)
  await expect(row(admin, members.Editor.email)).toHaveCount(0)
  await admin.goto(queue!)
  await expect(row(admin, 'Opening day')).toContainText('Scheduled')
  await editor.goto('/')
  await expect(editor.getByRole('heading')).toHaveText('You are not in a workspace')
})

test('an Editor, a Writer and a Viewer are offered their own account, and none of the team', async ({
  pageAs,
  workspace,
}) => {
  for (const role of ['Editor', 'Writer', 'Viewer'] as const) {
    const page = await pageAs(role)
    for (const [section, query] of Object.entries({ members: 'listMembers', roles: 'listRoles', users: 'listUsers' })) {
      await page.goto(`/w/${workspace.slug}/settings/${section}`)
      await expect(page.getByText(/^This section is for/)).toBeVisible()
      expect((await page.request.get(`/api/desk/${workspace.slug}/${query}?input={}`)).status()).toBe(403)
    }
    await expect(page.getByRole('link', { name: /^(Members|Roles|All accounts)$/ })).toHaveCount(0)
    await page.getByRole('link', { name: 'Account', exact: true }).click()
    await expect(page.getByText(`Your role here is “${role}”`)).toBeVisible()
  }
})

test('a member changes their name and password, which signs out only their other browser', async ({
  pageAs,
  workspace,
}) => {
  const [page, other] = [await pageAs('Viewer'), await pageAs('Viewer')]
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
  await page.reload()
  await expect(button(page, 'Account: Proofreader')).toBeVisible()
  await other.goto(`/w/${workspace.slug}/documents`)
  await expect(other).toHaveURL(/\/login/)
})

test('a site administrator makes another, and deletes an account', async ({ app, page, workspace }) => {
  await signIn(page.context(), app, ADMIN)
  await page.goto(`/w/${workspace.slug}/settings/users?q=${workspace.members.Writer.email}`)
  await choose(page, 'Writer', 'Make site administrator')
  await button(page, 'Make site administrator').click()
  await expect(row(page, 'Writer')).toContainText('Site administrator')
  await choose(page, 'Writer', 'Delete account')
  await button(page, 'Delete account').click()
  await expect(page.getByText('Nothing matches')).toBeVisible()
})
