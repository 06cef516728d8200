import { pending, revise, schedule, write } from '@/test/http/pages'
import { open, pickTime, press, rowOf, tabTo, titlesIn } from './support/content'
import { expect, test } from './support/fixtures'

const chapters = (length: number) => Array.from({ length }, (_, n) => `Chapter ${n + 1}`)

test('search, filters and the page are kept in the address, and a bad address has a way out', async ({
  pageAs,
  workspace,
}) => {
  await write(workspace, chapters(51))
  await schedule(workspace, await write(workspace, ['Spring launch']), '2055-06-03T14:30:00Z')
  const page = await pageAs('Admin')
  await open(page, workspace, 'documents')
  await expect(rowOf(page, 'Spring launch')).toContainText(/Scheduled.*Jun 3, 2055 3:30 PM/)

  await press(page, 'Next')
  await page.waitForURL(/cursor=/)
  await expect(titlesIn(page)).toHaveCount(2)
  await page.keyboard.press('/')
  await page.keyboard.type('chapter 51')
  await expect(titlesIn(page)).toHaveText(['Chapter 51'])
  await page.getByLabel('Status').selectOption('Scheduled')
  await page.waitForURL(/status=scheduled/)
  await open(page, workspace, `documents${new URL(page.url()).search}`)
  await expect(page.getByRole('searchbox')).toHaveValue('chapter 51')
  await press(page, 'Clear filters')
  await expect(titlesIn(page)).toHaveCount(50)

  await open(page, workspace, 'documents?cursor=mistyped')
  await press(page, 'Show the whole list')
  await expect(titlesIn(page)).toHaveCount(50)
})

test('a set is previewed page by page, and only the versions previewed are scheduled', async ({
  pageAs,
  workspace,
}) => {
  const [taken, edited] = await write(workspace, chapters(60), { set: 'Manual & more' })
  await schedule(workspace, [taken!], '2055-01-01T00:00:00Z')
  const page = await pageAs('Editor', { timezoneId: 'America/Los_Angeles' })
  await open(page, workspace, 'documents')
  await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Manual & more' }).click()
  await press(page, 'Schedule Set Publish')
  await pickTime(page, '2055-06-10', '9pm')
  await page.getByLabel('All or nothing').uncheck()
  await press(page, 'Preview')

  const dialog = page.getByRole('dialog')
  await expect(dialog).toContainText('59 pages will go live on Thu, Jun 10, 2055 9:00 PM (America/Los Angeles).')
  await expect(dialog.getByRole('listitem').first()).toHaveText('Chapter 1Skipped: It already has a schedule.')
  await dialog.getByRole('button', { name: 'Next' }).click()
  await expect(dialog.getByRole('listitem')).toHaveCount(10)

  const { versionId } = await revise(workspace, edited!)
  await press(page, 'Schedule 59 pages')
  await expect(dialog.getByRole('alert')).toContainText('none was scheduled')
  await expect(dialog.getByRole('listitem')).toHaveCount(50)
  expect(await pending(workspace)).toHaveLength(1)

  await press(page, 'Schedule 59 pages')
  await expect(dialog).toBeHidden()
  expect(await workspace.api.get('/slots/2055-06-11T04:00:00Z')).toMatchObject({ pageCount: 59 })
  expect(await workspace.api.get(`/documents/${edited!.id}/schedule`)).toMatchObject({ versionId })
})

test('a selection is made and scheduled as one release by keyboard alone', async ({ pageAs, workspace }) => {
  await write(workspace, ['Apples', 'Pears', 'Plums'])
  const page = await pageAs('Editor')
  await open(page, workspace, 'documents')
  for (const key of [...'jxjjxa', 'Enter']) await page.keyboard.press(key)
  await pickTime(page, '2055-01-05', '9:00')
  await page.keyboard.press('Enter')
  await tabTo(page, page.getByRole('button', { name: 'Schedule 2 pages' }))
  await page.keyboard.press('Enter')
  await expect(page.getByRole('heading', { name: 'Plums and 1 more' })).toBeVisible()
  await expect(page.getByRole('main')).toContainText('2 pages will go live on Jan 5, 2055 9:00 AM (Europe/London)')
  await page.goBack()
  await expect(rowOf(page, 'Apples')).toContainText(/Plums and 1 more.*Jan 5, 2055/)
})

test('a writer gathers a set but cannot schedule it, and neither they nor a viewer see a slot', async ({
  pageAs,
  workspace,
}) => {
  const [apples, ...others] = await write(workspace, ['Apples', 'Pears', 'Plums'])
  await schedule(workspace, others, '2055-06-03T14:30:00Z')
  const harvest = { ids: [apples!.id], release: 'Harvest', publishAt: '2055-06-03T14:30:00Z', dryRun: false }
  await workspace.api.post('/schedules/bulk', harvest)
  const writer = await pageAs('Writer')
  await open(writer, workspace, 'documents')
  await writer.getByLabel('Select Plums').click()
  await writer.getByLabel('Select Apples').click({ modifiers: ['Shift'] })
  await press(writer, 'Add to set')
  await writer.getByRole('dialog').getByLabel('Set', { exact: true }).fill('Fruit')
  await writer.keyboard.press('Enter')
  await writer.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Fruit' }).click()
  await writer.getByRole('button', { name: 'Schedule Set Publish' }).hover()
  await expect(writer.getByRole('tooltip')).toContainText('Only someone who may publish')
  await expect(titlesIn(writer)).toHaveText(['Plums', 'Pears', 'Apples', 'Harvest'])
  expect(await writer.content()).not.toMatch(/2055-06|Jun 3, 2055/)
  await writer.getByRole('link', { name: 'Harvest' }).click()
  await expect(writer.getByRole('button', { name: 'Write in this release' })).toBeVisible()

  const viewer = await pageAs('Viewer')
  await open(viewer, workspace, 'documents')
  await expect(viewer.getByRole('button', { name: 'New document' })).toBeDisabled()
  await expect(viewer.getByRole('checkbox')).toHaveCount(0)
  for (const page of [writer, viewer]) expect(await page.content()).not.toMatch(/2055-06|Jun 3, 2055/)
})
