import { sdkOf } from '@/test/http/clients'
import { FAR_AHEAD, revise, write } from '@/test/http/pages'
import { tokenOfMember } from '@/test/http/workspace'
import { press } from './support/content'
import { expect, test } from './support/fixtures'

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
})
