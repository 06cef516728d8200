import { wallTimeOf } from '@/lib/platform/time/wall-time'
import { open, pickTime, press, rowOf } from './support/content'
import { expect, test } from './support/fixtures'

test('a post that is edited after scheduling waits for confirmation, and only the confirmed text goes live', async ({
  app,
  pageAs,
  workspace,
}) => {
  const editor = await pageAs('Editor', { timezoneId: 'Europe/Paris' })
  const writer = await pageAs('Writer', { timezoneId: 'Asia/Kolkata' })
  const read = async () => {
    const response = await fetch(`${app.url}/site/${workspace.slug}/posts/harbour-opens`)
    const html = await response.text()
    expect(html).not.toContain('Monday')
    return { status: response.status, html }
  }

  await test.step('the editor writes a first post and schedules it', async () => {
    await open(editor, workspace, 'documents')
    await expect(editor.getByText('Add sample content'), 'only an admin is offered it').toBeHidden()
    await editor.getByRole('link', { name: 'Write the first document' }).click()
    await editor.getByLabel('Title', { exact: true }).fill('Harbour opens')
    await editor.getByRole('textbox', { name: 'Body' }).fill('The harbour opens on Monday.')
    await press(editor, 'Save')
    await editor.waitForURL(/documents\/[0-9a-f-]{36}/)
    await press(editor, 'Schedule publication')
    await press(editor, 'Schedule')
    await expect(editor.getByRole('main').getByText('Scheduled for')).toBeVisible()
    await editor.getByRole('link', { name: 'Deploy' }).click()
    await expect(editor.getByRole('region', { name: 'Scheduled for publishing' })).toContainText('Harbour opens')
  })

  await test.step('the writer edits it, which suspends the schedule', async () => {
    await open(writer, workspace, 'documents')
    await writer.getByRole('link', { name: 'Harbour opens' }).click()
    await writer.getByRole('textbox', { name: 'Body' }).fill('The harbour opens on Friday.')
    await press(writer, 'Save')
    await press(writer, 'Save and suspend')
    await expect(editor.getByText('Scheduled for publishing')).toBeHidden()
    expect((await read()).status).toBe(404)
  })

  await test.step('the editor reads the change in the queue and confirms it', async () => {
    await editor.getByRole('link', { name: '1 schedule' }).click()
    await expect(rowOf(editor, 'Harbour opens')).toContainText('Needs re-confirmation')
    await expect(rowOf(editor, 'Harbour opens')).toContainText('Edited since by Writer')
    await press(editor, 'Review and confirm')
    await expect(editor.getByRole('deletion')).toHaveText('Monday')
    await expect(editor.getByRole('insertion')).toHaveText('Friday')
    await press(editor, 'Confirm')
    await expect(editor.getByText('Nothing needs you')).toBeVisible()
    expect((await read()).status).toBe(404)
  })

  await test.step('brought forward, it goes live at its instant and not before', async () => {
    await editor.getByRole('tab', { name: 'All' }).click()
    await press(editor, 'Reschedule')
    // A machine too slow to submit the time before it passes is given another.
    await expect(async () => {
      const [day, time] = wallTimeOf(Math.ceil(Date.now() / 1000) * 1000 + 8_000, 'Europe/Paris').split('T')
      await pickTime(editor, day!, time!)
      await editor.keyboard.press('Enter')
      await expect(editor.getByRole('dialog')).toBeHidden({ timeout: 10_000 })
    }).toPass()

    await expect(async () => expect((await read()).status).toBe(200)).toPass({ intervals: [100] })
    const seenAt = Date.now()
    expect((await read()).html).toContain('The harbour opens on Friday.')
    const { items } = await workspace.api.get('/deployments')
    expect(items).toHaveLength(1)
    expect(seenAt).toBeGreaterThanOrEqual(Date.parse(items[0].plannedAt))

    await editor.getByRole('link', { name: 'Deploy' }).click()
    await expect(rowOf(editor, 'Harbour opens')).toContainText(/System.*late.*Live/)
  })
})
