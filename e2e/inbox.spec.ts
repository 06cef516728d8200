import { createApi } from '@/test/http/api'
import { sdkOf } from '@/test/http/clients'
import { FAR_AHEAD, pending, revise, write } from '@/test/http/pages'
import { tokenOfMember } from '@/test/http/workspace'
import { startMailServer } from '@/test/mail-server'
import { press } from './support/content'
import { expect, test } from './support/fixtures'
import { settling } from './support/settle'
import { takeWorkspace } from './support/workspace'


test('an edit reaches its authorizer by mail, whose link leads through sign-in to the diff', async ({
  startApp,
  browser,
}) => {
  const smtp = await startMailServer()
  const app = await startApp({ env: smtp.env })
  const workspace = await takeWorkspace(app)
  const page = settling(await (await browser.newContext({ baseURL: app.url, timezoneId: 'Asia/Tokyo' })).newPage())
  const { email, password } = workspace.members.Admin
  async function signIn() {
    await page.getByLabel('Email').fill(email)
    await page.getByLabel('Password').fill(password)
    await press(page, 'Sign in')
  }

  await page.goto(`/w/${workspace.slug}/settings/status`, { waitUntil: 'networkidle' })
  await Promise.all([page.waitForResponse(/\/api\/desk\/.+\/deskStatus\?/), signIn()])
  await expect(page.getByText('The heartbeat is not set up')).toBeVisible()
  await press(page, 'Send me a test message')
  await expect(page.getByText(`Sent to ${email}`)).toBeVisible()

  const token = await app.withRuntime((runtime) => tokenOfMember(runtime, workspace, 'Admin'))
  const own = createApi(`${app.url}/api/v1/workspaces/${workspace.slug}`, token)
  const [post] = await write(workspace, ['Launch'])
  await own.put(`/documents/${post.id}/schedule`, { expectedVersionId: post.versionId, publishAt: FAR_AHEAD })
  await revise(workspace, post)
  await expect.poll(() => smtp.received).toHaveLength(2)
  const { subject, text = '' } = smtp.received[1]!
  expect(subject).toBe('[Newsroom] “Launch” needs re-confirmation')
  expect(text).toContain('(Asia/Tokyo)')

  const [, link] = /Review the changes: (\S+)/.exec(text)!
  await page.context().clearCookies()
  await page.goto(link!, { waitUntil: 'networkidle' })
  await signIn()
  await expect(page.getByRole('insertion')).toHaveText('second')
  await press(page, 'Confirm')
  await expect(page.getByRole('list', { name: 'Notices' })).toContainText('Resolved')
  expect(await pending(workspace)).toEqual([`Launch: armed at ${FAR_AHEAD}`])
  await page.goto(link!)
  await expect(page.getByRole('dialog', { name: 'Nothing to review' })).toContainText('Admin has authorized')
  await page.context().close()
  await smtp.stop()
})

test('the inbox fills by itself, is marked read, and keeps to what was chosen', async ({ app, workspace, pageAs }) => {
  const token = await app.withRuntime((runtime) => tokenOfMember(runtime, workspace, 'Editor'))
  const sdk = sdkOf(workspace, token)
  const [edited, cancelled] = await write(workspace, ['Edited', 'Cancelled'])
  await sdk.schedules.bulk({ ids: [edited.id, cancelled.id], publishAt: FAR_AHEAD, dryRun: false })

  const page = await pageAs('Editor')
  await page.goto(`/w/${workspace.slug}/inbox`, { waitUntil: 'networkidle' })
  await expect(page.getByRole('heading', { name: 'No notices' })).toBeVisible()
  await revise(workspace, edited)
  await workspace.api.send('DELETE', `/documents/${cancelled.id}/schedule`)
  const entry = page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Inbox' })
  await expect(entry).toHaveText('Inbox2 unread')
  const notice = page.getByRole('listitem').filter({ hasText: '“Cancelled” is no longer scheduled' })
  await notice.getByRole('button', { name: 'Mark read' }).click()
  await expect(entry).toHaveText('Inbox1 unread')
  await press(page, 'Mark all read')
  await expect(entry).toHaveText('Inbox')
  expect(await sdk.notices.mark({ read: false })).toEqual({ changed: 2 })
  expect((await sdk.notices.list({ show: 'unread' })).total).toBe(2)

  await page.getByRole('link', { name: 'Choose what you get' }).click()
  await expect(page.getByText('This server sends no mail')).toBeVisible()
  await page.getByRole('checkbox', { name: 'A day before: by mail' }).uncheck()
  await expect.poll(async () => (await sdk.notices.choices()).kinds.day_before).toEqual({ inApp: true, mail: false })
  await expect(sdk.notices.choose({ missed: { mail: false } })).rejects.toMatchObject({ code: 'FORBIDDEN' })

  const writer = await pageAs('Writer')
  await writer.goto(`/w/${workspace.slug}/inbox`)
  await expect(writer.getByRole('heading', { name: 'Notices are for those who may publish' })).toBeVisible()
})
