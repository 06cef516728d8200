import type { Page } from '@playwright/test'
import { pending, revise, schedule, write } from '@/test/http/pages'
import { navigate, open, pickTime, press, refetch, rowOf } from './support/content'
import { expect, test } from './support/fixtures'

const daysAhead = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10)
const DAY = daysAhead(30)
const SHOWN_DAY = new Date(DAY).toLocaleDateString('en-US', { timeZone: 'UTC', dateStyle: 'medium' })

const scheduledList = (page: Page) => page.getByRole('region', { name: 'Scheduled for publishing' })

test("the Scheduled list groups armed pages by exact instant, in each browser's zone", async ({
  pageAs,
  workspace,
}) => {
  const tokyo = await pageAs('Editor', { timezoneId: 'Asia/Tokyo' })
  await open(tokyo, workspace, 'deployments')
  const card = tokyo.getByRole('region', { name: 'Live site' })
  await expect(card).toContainText(/Last deploymentNone yet.*SchedulerRunning/)
  await expect(card.getByRole('link', { name: workspace.slug })).toHaveAttribute(
    'href',
    `${workspace.app.url}/site/${workspace.slug}`,
  )
  await expect(tokyo.getByText('Scheduled for publishing')).toHaveCount(0)

  await schedule(
    workspace,
    await write(
      workspace,
      Array.from({ length: 210 }, (_, n) => `Chapter ${n}`),
    ),
    `${DAY}T07:30:15Z`,
  )
  const together = await write(workspace, ['Apples', 'Pears', 'Suspended'])
  await schedule(workspace, together, `${DAY}T07:30:00Z`)
  await revise(workspace, together[2]!)
  await schedule(workspace, await write(workspace, ['Too far ahead']), `${daysAhead(367)}T00:00:00Z`)

  await refetch(tokyo)
  const list = scheduledList(tokyo)
  await expect(list.getByRole('heading', { level: 4 })).toHaveText([`${SHOWN_DAY} 4:30 PM`, `${SHOWN_DAY} 4:30:15 PM`])
  const [small, large] = [list.getByRole('listitem').first(), list.getByRole('listitem').last()]
  await expect(small.getByRole('paragraph')).toHaveText('Apples, Pears')
  await expect(small.getByRole('link').first()).toHaveAttribute(
    'href',
    `/w/${workspace.slug}/documents/${together[0]!.id}`,
  )
  await press(tokyo, 'and 198 more')
  await expect(large.getByRole('link')).toHaveCount(200)
  await large.getByRole('button', { name: 'Next' }).click()
  await expect(large.getByRole('link')).toHaveCount(10)

  const bogota = await pageAs('Admin', { timezoneId: 'America/Bogota' })
  await open(bogota, workspace, 'deployments')
  await expect(scheduledList(bogota).getByRole('heading', { level: 4 }).first()).toHaveText(`${SHOWN_DAY} 2:30 AM`)
  await expect(scheduledList(bogota)).toContainText('Times in America/Bogota')
})

test('a slot moves whole with its suspended page, and is cancelled only as it was shown', async ({
  pageAs,
  workspace,
}) => {
  const drafts = await write(workspace, ['Apples', 'Pears'])
  await schedule(workspace, drafts, `${DAY}T07:30:00Z`)
  await revise(workspace, drafts[1]!)
  const page = await pageAs('Editor', { timezoneId: 'UTC' })
  const dialog = page.getByRole('dialog')
  await open(page, workspace, 'deployments')

  await press(page, `Actions for ${SHOWN_DAY} 7:30 AM`)
  await page.getByRole('menuitem', { name: 'Move slot' }).click()
  await expect(dialog).toContainText('1 page in this slot will move with it')
  await pickTime(page, DAY, '18:00')
  await press(page, 'Move slot')
  await press(page, `Actions for ${SHOWN_DAY} 6:00 PM`)
  const moved = `${DAY}T18:00:00.000Z`
  expect(await pending(workspace)).toEqual([`Apples: armed at ${moved}`, `Pears: needs_reconfirm at ${moved}`])

  await page.getByRole('menuitem', { name: 'Cancel slot' }).click()
  await expect(dialog).toContainText('2 pages will not go live')
  await schedule(workspace, await write(workspace, ['Plums']), moved)
  await press(page, 'Cancel 2 schedules')
  await expect(dialog.getByRole('alert')).toContainText('has changed since')
  await press(page, 'Cancel 3 schedules')
  await expect(page.getByText('Scheduled for publishing')).toHaveCount(0)
  expect(await pending(workspace)).toEqual([])
})

test('a pause is on every screen and in the picker, and what fell due waits for a person on resuming', async ({
  pageAs,
  htmlFor,
  workspace,
}) => {
  const editor = await pageAs('Editor')
  await schedule(workspace, await write(workspace, ['Pears']), `${DAY}T07:30:00Z`)
  await open(editor, workspace, 'deployments')
  await press(editor, 'Pause publishing')
  await press(editor, 'Pause')
  const banner = (page: Page) => page.getByRole('main').getByRole('status').filter({ hasText: 'Publishing is paused' })
  await expect(banner(editor)).toContainText(/Editor paused it on .*1 schedule is waiting/)
  expect(await htmlFor('Writer', 'documents')).toMatch(/Publishing is paused.*Nothing that is scheduled goes out/)

  await schedule(workspace, await write(workspace, ['Apples']), '2020-01-01T09:00:00Z')
  await navigate(editor, workspace, 'queue')
  await expect(rowOf(editor, 'Apples')).toContainText('Paused')
  await rowOf(editor, 'Pears').getByRole('button', { name: 'Reschedule' }).click()
  await expect(editor.getByRole('dialog')).toContainText('Publishing is paused')

  await navigate(editor, workspace, 'deployments')
  await press(editor, 'Resume publishing')
  await expect(editor.getByRole('dialog')).toContainText(/1 schedule will go out on time.*1 schedule has passed/)
  await press(editor, 'Resume')
  await expect(editor.getByRole('button', { name: 'Pause publishing' })).toBeVisible()
  await expect(banner(editor)).toHaveCount(0)
  expect(await pending(workspace)).toEqual([
    'Apples: needs_reconfirm at 2020-01-01T09:00:00.000Z',
    `Pears: armed at ${DAY}T07:30:00.000Z`,
  ])

  await navigate(editor, workspace, 'queue')
  await press(editor, 'Review and confirm')
  await expect(editor.getByRole('dialog')).toContainText(/All of version 1.*The first text/)
})
