import { Webhook } from 'standardwebhooks'
import { sdkOf } from '@/test/http/clients'
import { write } from '@/test/http/pages'
import { startReceiver } from '@/test/receiver'
import { checkAccess, checkDialog } from './support/accessibility'
import { navigate, press, rowOf } from './support/content'
import { answer, button } from './support/editor'
import { expect, test } from './support/fixtures'

test('an admin adds a webhook, learns that it fails, and replays what it missed', async ({ workspace, pageAs }) => {
  const receiver = await startReceiver()
  const page = await pageAs('Admin')
  await page.goto(`/w/${workspace.slug}/settings/webhooks`, { waitUntil: 'networkidle' })
  await press(page, 'New webhook')
  await page.getByLabel('Name', { exact: true }).fill('Purge')
  await page.getByLabel('Address').fill(receiver.url)
  await answer(page, 'Create webhook')
  const secret = await page.getByLabel('Secret', { exact: true }).inputValue()
  await answer(page, 'Done')
  await press(page, 'Send test')
  await expect(rowOf(page, 'Webhook tested')).toContainText('Delivered')
  expect(await page.content()).not.toContain('private-token')

  receiver.answer = ({ response }) => (response.setHeader('retry-after', '600'), 503)
  const sdk = sdkOf(workspace)
  const [launch] = await write(workspace, ['Launch'])
  await sdk.documents.changeStatus(launch.id, { status: 'published', expectedVersionId: launch.versionId })
  await expect.poll(async () => (await sdk.webhooks.list()).items).toMatchObject([{ health: 'failing', pending: 1 }])
  await navigate(page, workspace, 'settings/status')
  await expect(page.getByText('The receiver answered 503')).toBeVisible()

  receiver.answer = () => 200
  await page.getByRole('link', { name: 'Open webhook' }).click()
  await expect(button(page, 'Replay failed events')).toBeVisible()
  await checkAccess(page, 'A failing webhook')
  await press(page, 'Edit')
  await checkDialog(page, 'Edit webhook')
  await press(page, 'Replay failed events')
  await expect.poll(() => receiver.requests).toHaveLength(3)
  const [, refused, { id, body, headers }] = receiver.requests
  expect(id).toBe(refused.id)
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({ data: { pages: [{ title: 'Launch' }] } })
  await press(page, 'Deployment live')
  await expect(page.getByRole('dialog')).toContainText(id)
  await checkAccess(page, 'A delivery')
  await answer(page, 'Done')

  await press(page, 'More actions')
  await page.getByRole('menuitem', { name: 'Delete' }).click()
  await answer(page, 'Delete webhook')
  await expect(page.getByText('No webhooks yet')).toBeVisible()
  await receiver.stop()
})
