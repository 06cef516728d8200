import { text } from 'node:stream/consumers'
import type { Page } from '@playwright/test'
import { addDays } from '@/lib/platform/time/days'
import { formatDay } from '@/lib/platform/time/format'
import { dayOf } from '@/lib/platform/time/wall-time'
import { revise, schedule, write } from '@/test/http/pages'
import { press } from './support/content'
import { expect, test } from './support/fixtures'

const ZONE = 'Pacific/Kiritimati'

const eventsIn = (page: Page) => page.getByRole('main').getByRole('listitem')

test('an editor reads a document’s history in their own zone, filters it and exports it', async ({
  pageAs,
  workspace,
}) => {
  const [apples] = await write(workspace, ['Apples', '007'])
  await schedule(workspace, [apples!], '2099-01-01T09:00:00Z')
  await revise(workspace, apples!)
  const [{ at }] = (await workspace.api.get('/audit?action=document.created')).items
  const page = await pageAs('Editor', { timezoneId: ZONE })

  await Promise.all([page.waitForResponse(/\/deskStatus\?/), page.goto(`/w/${workspace.slug}/documents/${apples!.id}`)])
  await press(page, 'More actions')
  await page.getByRole('menuitem', { name: 'Audit log' }).click()
  await expect(eventsIn(page)).toContainText([
    'suspended the publication of “Apples”',
    'saved version 2 of “Apples”',
    'scheduled “Apples” for Jan 1, 2099 11:00 PM (Pacific/Kiritimati)',
    'created “Apples”',
  ])
  await expect(page.getByRole('heading', { name: formatDay(at, ZONE) })).toBeVisible()

  await page.getByRole('combobox', { name: 'Document' }).click()
  await page.getByPlaceholder('Search titles and paths').fill('007')
  await page.getByRole('option', { name: '007' }).click()
  await expect(eventsIn(page)).toContainText(['created “007”'])
  await page.getByLabel('To', { exact: true }).fill(addDays(dayOf(at, ZONE), -1))
  await expect(page.getByRole('heading', { name: 'Nothing matches' })).toBeVisible()
  await page.getByLabel('To', { exact: true }).fill(dayOf(at, ZONE))
  await expect(eventsIn(page)).toHaveCount(1)

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Export CSV' }).click(),
  ])
  expect(download.suggestedFilename()).toBe(`audit-${workspace.slug}.csv`)
  const lines = (await text(await download.createReadStream())).trim().split('\r\n')
  expect(lines).toEqual([expect.stringContaining(`Time (${ZONE})`), expect.stringContaining(`"'007"`)])

  await press(page, 'Clear')
  await page.getByLabel('Person').selectOption({ label: 'Admin' })
  await page.getByLabel('Action').selectOption({ label: 'Collection created' })
  await expect(page).toHaveURL(/action=collection.created/)
  await page.reload()
  await expect(eventsIn(page)).toContainText(['Admin created the collection Posts'])
})

test('an admin follows an event to its deployment', async ({ pageAs, workspace }) => {
  await schedule(workspace, await write(workspace, ['Apples']), '2020-01-01T09:00:00Z')
  const page = await pageAs('Admin')
  await page.goto(`/w/${workspace.slug}/audit?action=document.published`)
  await expect(eventsIn(page)).toContainText(['System published “Apples”'], { timeout: 20_000 })
  await page.getByRole('link', { name: 'a deployment' }).click()
  await expect(page.getByRole('dialog')).toContainText('Apples')
})
