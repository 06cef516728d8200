import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { pending, revise, schedule, write } from '@/test/http/pages'
import type { TestWorkspace } from '@/test/http/workspace'
import { open, press, rowOf } from './support/content'
import { answer } from './support/editor'
import { expect, test } from './support/fixtures'
import { holding } from './support/hold'
import { chooseToImport, confirmImport, previewOf } from './support/import'

const VERCEL_BODY_BYTES = 4_500_000

async function openImport(page: Page, { slug }: TestWorkspace): Promise<Page> {
  await page.goto(`/w/${slug}/import`, { waitUntil: 'networkidle' })
  return page
}

async function download(page: Page, name: string, folder: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name }).click()])
  const path = join(folder, file.suggestedFilename())
  await file.saveAs(path)
  return path
}

test('a calendar is asked about, and only what was previewed is imported', async ({ pageAs, workspace }) => {
  const [spring] = await write(workspace, ['Spring launch', 'Old news', 'Undated'])
  const page = await pageAs('Editor', { fresh: true })
  const hold = await holding(page, '**/import')
  await openImport(page, workspace)
  const rows = ['Spring launch;03/04/2055', 'Old news;05/04/2019', 'An idea;06/04/2055', 'Undated;soon']
  await chooseToImport(page, { name: 'plan.csv', text: ['Title;Out on', ...rows].join('\n') })

  await page.getByLabel('Date', { exact: true }).selectOption('Out on')
  await press(page, 'Day first: April 3')
  await expect(rowOf(page, 'Spring launch')).toContainText('Apr 3, 2055 9:00 AM')
  await page.getByLabel('Default time').fill('4pm')
  const preview = await hold(() => page.getByLabel('Default time').blur())
  await expect(page.getByRole('button', { name: 'Import…' })).toBeDisabled()
  await preview.continue()
  await expect(rowOf(page, 'Spring launch')).toContainText('Apr 3, 2055 4:00 PM')
  await expect(rowOf(page, 'Old news')).toContainText('Will be skipped')
  await page.getByLabel('Publish 1 page whose time has passed?').check()
  await expect(rowOf(page, 'Old news')).toContainText('Will go live')
  await press(page, 'Show errors')
  await expect(page.getByRole('row')).toHaveText([/Title/, /Undated/])

  await revise(workspace, spring!)
  await press(page, 'Import…')
  await expect(page.getByRole('dialog')).toContainText(
    '1 page will go live now, 1 page will be scheduled for Apr 3, 2055 4:00 PM (UTC), and 1 plan will be on the calendar.',
  )
  await answer(page, 'Import')
  await expect(previewOf(page)).toContainText('has changed since the preview')
  expect(await pending(workspace)).toEqual([])

  await confirmImport(page)
  expect(await pending(workspace)).toContain('Spring launch: armed at 2055-04-03T16:00:00.000Z')
  await page.getByRole('link', { name: 'Spring launch' }).click()
  await page.waitForURL(`**/documents/${spring!.id}`)
})

test('a folder larger than a request may be is sent in parts', async ({ pageAs, workspace, folder }) => {
  await mkdir(join(folder, 'node_modules'))
  await writeFile(join(folder, 'node_modules/readme.md'), '# Not a post')
  for (let part = 1; part <= 6; part++) {
    const text = `---\ntitle: Part ${part}\ndraft: true\n---\n${'All work and no play. '.repeat(40_000)}`
    await writeFile(join(folder, `part-${part}.md`), text)
  }
  const page = await pageAs('Editor', { fresh: true })
  await open(page, workspace, 'documents')
  await page.getByRole('link', { name: 'Import a site or a calendar' }).click()
  const sizes: Promise<number>[] = []
  page.on('request', (request) => {
    sizes.push(request.allHeaders().then((headers) => Number(headers['content-length'] ?? 0)))
  })
  await chooseToImport(page, folder, 'Choose a folder')
  await expect(previewOf(page)).toContainText('6 drafts will be kept off the site.')
  await confirmImport(page)

  const sent = await Promise.all(sizes)
  expect(sent.reduce((sum, size) => sum + size)).toBeGreaterThan(VERCEL_BODY_BYTES)
  expect(Math.max(...sent)).toBeLessThan(VERCEL_BODY_BYTES)
  expect((await workspace.api.get('/documents')).total).toBe(6)
})

test('an export imports back to no change, and a Viewer can only export', async ({ pageAs, workspace, folder }) => {
  await schedule(workspace, await write(workspace, ['Spring launch']), '2055-06-03T14:30:00Z')
  const page = await openImport(await pageAs('Editor'), workspace)
  expect(await readFile(await download(page, 'Export CSV', folder), 'utf8')).toContain('Spring launch')
  await chooseToImport(page, await download(page, 'Export zip', folder))
  await expect(page.getByLabel('Collection', { exact: true })).toHaveValue('')
  await expect(previewOf(page)).toContainText('Everything in the file is already here.')
  await expect(page.getByRole('button', { name: 'Import…' })).toBeDisabled()

  const viewer = await openImport(await pageAs('Viewer'), workspace)
  await expect(viewer.getByRole('region', { name: 'Import' })).toContainText('You cannot import')
  await expect(viewer.getByRole('button', { name: 'Export CSV' })).toBeDisabled()
  expect(await readFile(await download(viewer, 'Export zip', folder), 'latin1')).toContain('spring-launch')
})
