import type { Locator, Page } from '@playwright/test'
import ICAL from 'ical.js'
import { pending, revise, schedule, write } from '@/test/http/pages'
import { findings } from './support/accessibility'
import { navigate, open, press, rowOf } from './support/content'
import { expect, test } from './support/fixtures'

// New York's clocks go forward on Sunday, March 8, 2099.
const MARCH = 'calendar?date=2099-03-07'

const dayOf = (page: Page, day: number) => page.getByRole('group', { name: `Mar ${day}, 2099` })
const entry = (within: Page | Locator, name: string) => within.getByRole('button', { name })

async function drag(page: Page, from: Locator, to: Locator) {
  await from.hover()
  await page.mouse.down()
  const { x, y, width, height } = (await to.boundingBox())!
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 8 })
  await expect(page.getByText(`Move to ${await to.getAttribute('aria-label')}`)).toBeVisible()
  await page.mouse.up()
}

async function type(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key)
}

test('a slot is dragged, and moved by keyboard, at the wall time it was entered in', async ({ pageAs, workspace }) => {
  const drafts = await write(workspace, ['Apples', 'Pears'])
  const time = { wallTime: '2099-03-07T09:00', timeZone: 'America/New_York' }
  await workspace.api.post('/schedules/bulk', { ids: drafts.map(({ id }) => id), ...time, dryRun: false })
  await revise(workspace, drafts[1]!)
  const at = (instant: string) => [`Apples: armed at ${instant}`, `Pears: needs_reconfirm at ${instant}`]

  const york = await pageAs('Editor', { timezoneId: 'America/New_York' })
  await open(york, workspace, MARCH)
  await expect(york.getByText('Times in America/New York')).toBeVisible()
  await drag(york, entry(dayOf(york, 7), 'Needs re-confirmation: 9:00 AM, Apples and 1 more'), dayOf(york, 9))
  await expect(york.getByRole('dialog')).toContainText('will go live on Mon, Mar 9, 2099 9:00 AM (America/New York)')
  expect(await pending(workspace)).toEqual(at('2099-03-07T14:00:00.000Z'))
  await entry(york, 'Move slot').press('Enter')
  await expect(entry(dayOf(york, 9), '9:00 AM, Apples')).toBeVisible()
  expect(await pending(workspace)).toEqual(at('2099-03-09T13:00:00.000Z'))

  const tokyo = await pageAs('Admin', { timezoneId: 'Asia/Tokyo' })
  await open(tokyo, workspace, MARCH)
  await entry(dayOf(tokyo, 9), '10:00 PM, Apples').focus()
  await type(tokyo, 'Space', 'ArrowDown', 'Escape', 'Space', 'ArrowUp', 'ArrowRight', 'Enter')
  await expect(tokyo.getByRole('dialog')).toContainText('For you, that is Mar 3, 2099 11:00 PM (Asia/Tokyo)')
  await type(tokyo, 'Enter')
  await expect(entry(dayOf(tokyo, 3), '11:00 PM, Apples')).toBeFocused()
  expect(await pending(workspace)).toEqual(at('2099-03-03T14:00:00.000Z'))

  await type(tokyo, 'Enter')
  await expect(tokyo.getByRole('list', { name: 'Its pages' }).getByRole('listitem')).toHaveText([
    /Apples.*Scheduled/,
    /Pears.*Needs re-confirmation/,
  ])
  await press(tokyo, 'Cancel slot')
  await press(tokyo, 'Cancel 2 schedules')
  await expect(tokyo.getByRole('dialog')).toHaveCount(0)
  expect(await pending(workspace)).toEqual([])
})

test('a drop says when it joins two slots, and one that is refused opens the picker on the new day', async ({
  pageAs,
  workspace,
}) => {
  const [apples, pears] = await write(workspace, ['Apples', 'Pears'])
  const at = ({ id }: { id: string }, wallTime: string) =>
    workspace.api.post('/schedules/bulk', { ids: [id], wallTime, timeZone: 'America/New_York', dryRun: false })
  await at(apples!, '2099-03-07T02:30')
  await at(pears!, '2099-03-09T02:30')
  const page = await pageAs('Editor', { timezoneId: 'America/New_York' })
  const dialog = page.getByRole('dialog')
  await open(page, workspace, MARCH)

  await drag(page, entry(page, 'Apples'), dayOf(page, 8))
  await entry(page, 'Choose a time').press('Enter')
  await expect(dialog.getByLabel('Date', { exact: true })).toHaveValue('2099-03-08')
  await press(page, 'Go back')
  await expect(dialog).toHaveCount(0)

  await drag(page, entry(page, 'Apples'), dayOf(page, 9))
  await expect(dialog).toContainText('This joins the slot of “Pears”')
  await entry(page, 'Join the slots').press('Enter')
  await expect(entry(dayOf(page, 9), 'Apples and 1 more')).toBeVisible()
})

test('a Writer plans, moves and deletes a deliverable, a Viewer only reads it, and neither sees a slot', async ({
  pageAs,
  workspace,
}) => {
  await schedule(workspace, await write(workspace, ['Embargoed']), '2099-03-10T12:00:00Z')
  await write(workspace, ['Harvest report'])
  const writer = await pageAs('Writer', { timezoneId: 'America/Los_Angeles' })
  await open(writer, workspace, MARCH)
  await press(writer, 'New deliverable')
  await writer.getByLabel('Title').fill('<b>Copy</b> due')
  await writer.getByLabel('Owner').selectOption({ label: 'Editor' })
  await writer.getByLabel('Document', { exact: true }).click()
  await writer.getByPlaceholder('Search titles and paths').fill('harv')
  await expect(writer.getByRole('listbox').getByRole('option')).toHaveCount(1)
  await type(writer, 'Enter')
  await press(writer, 'Save')
  await drag(writer, entry(dayOf(writer, 7), 'Plan: <b>Copy</b> due'), dayOf(writer, 11))
  await entry(dayOf(writer, 11), 'Plan:').focus()
  await type(writer, 'Space', 'ArrowRight', 'Space')
  await expect(entry(dayOf(writer, 12), 'Plan:')).toBeFocused()

  const viewer = await pageAs('Viewer', { timezoneId: 'Asia/Tokyo', viewport: { width: 390, height: 800 } })
  await open(viewer, workspace, MARCH)
  await expect(viewer.getByRole('radio', { name: 'Agenda' })).toBeChecked()
  for (const page of [writer, viewer]) await expect(entry(page, 'Embargoed')).toHaveCount(0)
  await expect(entry(viewer, 'New deliverable')).toBeDisabled()
  await entry(dayOf(viewer, 12), 'Copy').click()
  await expect(viewer.getByRole('dialog')).toContainText(/publishes nothing.*Mar 12, 2099.*Editor.*Harvest report/)
  await expect(entry(viewer, 'Edit')).toBeDisabled()

  await entry(writer, 'Plan:').press('Enter')
  await press(writer, 'Edit')
  await writer.getByLabel('Title').fill('Photos due')
  await press(writer, 'Save')
  await entry(writer, 'Plan: Photos due').click()
  await press(writer, 'Delete')
  await press(writer, 'Delete deliverable')
  await expect(writer.getByText('Deliverable deleted')).toBeVisible()
  expect((await workspace.api.get('/deliverables')).total).toBe(0)
  expect(await pending(workspace)).toHaveLength(1)
})

test('each view keeps its place in the address, passes axe, and opens a crowded day', async ({ pageAs, workspace }) => {
  const deliverables = Array.from({ length: 60 }, (_, n) => ({ title: `Chapter ${n}`, day: '2099-03-10' }))
  await workspace.api.post('/deliverables/batch', { deliverables })
  await schedule(workspace, await write(workspace, ['Apples']), '2099-03-10T12:00:00Z')
  const page = await pageAs('Editor', { timezoneId: 'Europe/Paris' })
  await open(page, workspace, 'calendar?date=2099-03-10')
  for (const view of ['Agenda', 'Month', 'Week']) {
    await page.getByRole('radio', { name: view }).click()
    await expect(page).toHaveURL(new RegExp(`view=${view.toLowerCase()}`))
    await expect(entry(page, 'Apples')).toBeVisible()
    expect(await findings(page)).toEqual([])
  }
  await press(page, 'Next week')
  await expect(page).toHaveURL(/date=2099-03-17/)
  await page.goBack()
  await press(page, '37 more')
  await expect(page.getByRole('dialog')).toContainText('61 entries')
  await press(page, 'Next')
  await entry(page.getByRole('dialog'), 'Apples').click()
  await expect(page.getByRole('dialog', { name: 'Slot' })).toContainText('Mar 10, 2099 1:00 PM (Europe/Paris)')
})

test('a feed is shown once, answers without a sign-in, and ends when replaced or revoked', async ({
  pageAs,
  workspace,
}) => {
  await schedule(workspace, await write(workspace, ['Apples']), new Date(Date.now() + 86_400_000).toISOString())
  const page = await pageAs('Editor')
  await open(page, workspace, 'calendar')
  await press(page, 'Subscribe')
  await press(page, 'Create address')
  const first = await page.getByLabel('Calendar address').inputValue()
  const calendar = new ICAL.Component(ICAL.parse(await (await fetch(first)).text()))
  const event = calendar.getFirstSubcomponent('vevent')!
  expect(event.getFirstPropertyValue('summary')).toBe('Scheduled: Apples')
  await press(page, 'Done')

  for (const button of ['Subscribe', 'Replace', 'Replace address']) await press(page, button)
  const second = await page.getByLabel('Calendar address').inputValue()
  expect([(await fetch(first)).status, (await fetch(second)).status]).toEqual([404, 200])
  for (const button of ['Done', 'Subscribe', 'Revoke', 'Revoke address']) await press(page, button)
  await expect(page.getByText('Address revoked')).toBeVisible()
  expect((await fetch(second)).status).toBe(404)

  await page.goto(String(event.getFirstPropertyValue('url')))
  await expect(page.getByRole('dialog', { name: 'Slot' }).getByRole('link', { name: 'Apples' })).toBeVisible()
})

test('a held release is one entry in the queue and the calendar, and is dragged without the page beside it', async ({
  pageAs,
  workspace,
}) => {
  const [apples, pears, weather] = await write(workspace, ['Apples', 'Pears', 'Weather'])
  const publishAt = '2099-03-04T09:00:00.000Z'
  await workspace.api.post('/schedules/bulk', {
    ids: [apples!.id, pears!.id],
    publishAt,
    release: 'Harvest',
    dryRun: false,
  })
  await schedule(workspace, [weather!], publishAt)
  await revise(workspace, pears!)

  const page = await pageAs('Editor')
  await open(page, workspace, MARCH)
  await drag(page, entry(dayOf(page, 4), 'Needs re-confirmation: 9:00 AM, the release Harvest'), dayOf(page, 5))
  await press(page, 'Move release')
  await expect(entry(dayOf(page, 5), 'Needs re-confirmation: 9:00 AM, the release Harvest')).toBeVisible()
  await expect(entry(dayOf(page, 4), 'Scheduled: 9:00 AM, Weather')).toBeVisible()

  await navigate(page, workspace, 'queue')
  await expect(page.getByRole('tab', { name: 'Needs a person' })).toContainText('1')
  await expect(rowOf(page, 'Harvest')).toContainText('Stopped by “Pears”')
  await expect(page.getByText('Nothing needs you')).toHaveCount(0)
  await page.getByRole('link', { name: 'Review and confirm' }).click()
  await expect(page.getByRole('heading', { name: 'Harvest' })).toBeVisible()
})
