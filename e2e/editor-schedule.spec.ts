import type { Page } from '@playwright/test'
import { FAR_AHEAD } from '@/test/http/pages'
import { navigate, refetch } from './support/content'
import {
  answer,
  button,
  choose,
  createPost,
  expectSaved,
  field,
  openEditor,
  save,
  schedulePost,
  writeBody,
} from './support/editor'
import { expect, test } from './support/fixtures'

const HOUR = 3_600_000

async function pick(page: Page, day: string, time: string): Promise<void> {
  await page.getByRole('dialog').getByLabel('Date', { exact: true }).fill(day)
  await field(page, 'Time').fill(time)
}

test('by keyboard alone, unsaved text is saved and that version is scheduled', async ({ pageAs, workspace }) => {
  const post = await createPost(workspace)
  const page = await openEditor(await pageAs('Editor', { timezoneId: 'Asia/Tokyo' }), workspace, post)
  const tabTo = async (name: string, key: string) => {
    const target = button(page, name).or(field(page, name))
    for (let presses = 0; presses < 60 && !(await target.evaluate((it) => it.matches(':focus'))); presses++) {
      await page.keyboard.press(key)
    }
    await expect(target).toBeFocused()
  }

  await tabTo('Body', 'Tab')
  await page.keyboard.type('Typed. ')
  await tabTo('Schedule publication', 'Shift+Tab')
  await page.keyboard.press('Enter')
  await expect(button(page, 'Save and continue')).toBeFocused()
  await page.keyboard.press('Enter')
  await expect(field(page, 'Time')).toBeFocused()
  await page.keyboard.type('4:30pm\n')

  await expect(page.getByRole('main')).toContainText(/Scheduled for .+ 4:30 PM \(Asia\/Tokyo\), in /)
  const saved = await workspace.api.get(`/documents/${post.id}`)
  expect(saved.locales.en.body).toBe('Typed. We open on Monday.')
  expect(await workspace.api.get(`/documents/${post.id}/schedule`)).toMatchObject({
    state: 'armed',
    versionId: saved.versionId,
    publishAt: expect.stringContaining('T07:30:00'),
  })
})

test('a dialog keeps the focus while the dialog or menu that led to it closes', async ({ pageAs, workspace }) => {
  const post = await createPost(workspace)
  await schedulePost(workspace, post)
  const other = await createPost(workspace, { path: 'second-day' })
  const expectFocusKept = async (page: Page, open: () => Promise<void>) => {
    const blurs = await page.evaluateHandle(() => {
      const seen: string[] = []
      document.addEventListener('focusout', ({ target }) => {
        if (target instanceof HTMLInputElement && target.closest('[role=dialog]')) seen.push(target.value)
      })
      return seen
    })
    await open()
    await expect(field(page, 'Time')).toBeFocused()
    // Focus is handed back on a timer, which runs before this one.
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)))
    expect(await blurs.jsonValue()).toEqual([])
  }

  const page = await openEditor(await pageAs('Editor', { reducedMotion: 'no-preference' }), workspace, other)
  await writeBody(page, 'Unsaved.')
  await button(page, 'Schedule publication').click()
  await expectFocusKept(page, () => button(page, 'Save and continue').click())

  await navigate(page, workspace, `documents/${post.id}`)
  await expect(field(page, 'Body')).toHaveText('We open on Monday.')
  await expectFocusKept(page, () => choose(page, 'More actions', 'Schedule takedown'))
})

test("a Writer's save suspends it, and an Editor approves and confirms exactly what they were shown", async ({
  pageAs,
  workspace,
}) => {
  const post = await createPost(workspace)
  await workspace.api.post(`/documents/${post.id}/status`, { status: 'approved', expectedVersionId: post.versionId })
  await workspace.api.send('PATCH', '/collections/posts', { publishFrom: 'approved' })
  await schedulePost(workspace, post)

  const viewer = await openEditor(await pageAs('Viewer'), workspace, post)
  await expect(field(viewer, 'Title')).not.toBeEditable()
  await field(viewer, 'Body').pressSequentially('x')
  await expect(field(viewer, 'Body')).toHaveText('We open on Monday.')
  await expect(viewer.getByRole('main')).not.toContainText(/schedul|Save/i)
  expect(await viewer.content()).not.toContain('2038-06')

  const writer = await openEditor(await pageAs('Writer'), workspace, post)
  await expect(writer.getByText('This document is scheduled. Saving will suspend it')).toBeVisible()
  expect(await writer.content()).not.toMatch(/2038-06|Jun 1\d, 2038/)
  await writeBody(writer, 'We open on Tuesday.')
  await button(writer, 'Save').click()
  await expect(writer.getByRole('dialog').getByRole('button', { name: /Save/ })).toHaveText(['Save and suspend'])
  await answer(writer, 'Save and suspend')
  await expectSaved(writer)
  await expect(writer.getByRole('main')).toContainText('is waiting for someone who may publish to confirm it')
  await expect(writer.getByRole('main')).not.toContainText(/is scheduled|2038/)

  const editor = await openEditor(await pageAs('Editor', { timezoneId: 'America/Los_Angeles' }), workspace, post)
  await expect(editor.getByRole('main')).toContainText(/Needs re-confirmation.*Writer edited.*Jun 10, 2038 9:00 PM/)
  await button(editor, 'Review and confirm').click()
  const dialog = editor.getByRole('dialog')
  await expect(dialog.getByRole('deletion')).toHaveText('Monday')

  await writeBody(writer, 'We open on Friday.')
  await save(writer)
  await refetch(editor)
  await expect(dialog).toContainText('It was edited again')
  await expect(dialog.getByRole('insertion')).toHaveText('Tuesday')
  await expect(button(dialog, 'Confirm')).toBeDisabled()
  await answer(editor, 'Show the latest')
  await expect(dialog.getByRole('insertion')).toHaveText('Friday')
  await answer(editor, 'Approve this version')
  await answer(editor, 'Confirm')
  await expect(editor.getByRole('main')).toContainText('Scheduled for Jun 10, 2038 9:00 PM (America/Los Angeles)')

  await writeBody(editor, 'We open on Friday, at nine.')
  await button(editor, 'Save').click()
  await answer(editor, 'Save and re-confirm')
  await expectSaved(editor)
  expect(await workspace.api.get(`/documents/${post.id}`)).toMatchObject({
    versionNumber: 4,
    status: 'approved',
    schedule: { state: 'armed', publishAt: FAR_AHEAD },
  })

  await choose(editor, /^Status/, 'Move back to draft')
  await expect(dialog).toContainText('This cancels its schedule for Jun 10, 2038 9:00 PM')
  await answer(editor, 'Move back to draft')
  await button(editor, 'Schedule publication').click()
  await answer(editor, 'Approve and continue')
  await expect(field(editor, 'Time')).toBeVisible()
})

test('a tab left open across the instant says that the post went live, and then saves a draft', async ({
  pageAs,
  workspace,
}) => {
  const post = await createPost(workspace)
  const page = await openEditor(await pageAs('Editor'), workspace, post)
  await writeBody(page, 'Second thoughts.')
  const publishAt = new Date(Date.now() + 3_000).toISOString()
  await workspace.api.put(`/documents/${post.id}/schedule`, {
    publishAt,
    backdate: true,
    expectedVersionId: post.versionId,
  })

  await expect(page.getByText('This page went live')).toBeVisible()
  await save(page)
  expect(await workspace.api.get(`/documents/${post.id}`)).toMatchObject({
    status: 'draft',
    liveVersionId: post.versionId,
  })
  expect(await (await page.request.get(`/site/${workspace.slug}/posts/opening-day`)).text()).toContain('on Monday')
})

test("a page that was published by mistake is offered the new date, and Reschedule does not revive a colleague's cancellation", async ({
  pageAs,
  workspace,
}) => {
  const post = await createPost(workspace)
  const address = `/documents/${post.id}`
  await workspace.api.post(`${address}/status`, { status: 'published', expectedVersionId: post.versionId })
  await workspace.api.post(`${address}/unpublish`, {})
  const page = await openEditor(await pageAs('Editor'), workspace, post)
  await button(page, 'Schedule publication').click()
  await page.getByRole('checkbox', { name: 'Give it the new date' }).check()
  await answer(page, 'Schedule')
  await expect(page.getByRole('dialog')).toBeHidden()

  await writeBody(page, 'Unsaved.')
  await button(page, 'Reschedule').click()
  await answer(page, 'Save and continue')
  await answer(page, 'Reschedule')
  await expect(page.getByRole('dialog')).toBeHidden()
  expect(await workspace.api.get(`${address}/schedule`)).toMatchObject({ state: 'armed', redate: true })

  await expect(page.getByRole('main')).toContainText('Scheduled for')
  await button(page, 'Reschedule').click()
  await workspace.api.send('DELETE', `${address}/schedule`)
  await answer(page, 'Reschedule')
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('has cancelled this schedule')
  expect((await workspace.api.get(address)).schedule).toBeNull()
})

test('a skipped time is refused, and a repeated one waits for a choice', async ({ pageAs, workspace }) => {
  const post = await createPost(workspace)
  const page = await openEditor(await pageAs('Editor', { timezoneId: 'America/New_York' }), workspace, post)
  const submit = button(page.getByRole('dialog'), 'Schedule')
  await button(page, 'Schedule publication').click()

  await pick(page, '2038-03-14', '02:30')
  await expect(submit).toBeDisabled()
  await expect(page.getByRole('dialog')).toContainText(/skip|does not exist/)
  await pick(page, '2038-11-07', '01:30')
  await expect(submit).toBeDisabled()
  await page.getByRole('radio', { name: /The second/ }).check()
  await submit.click()
  await expect(button(page, 'Cancel')).toBeVisible()
  expect((await workspace.api.get(`/documents/${post.id}/schedule`)).publishAt).toBe('2038-11-07T06:30:00.000Z')
})

test('a time that is reopened and saved twice from another zone stays where it was', async ({ pageAs, workspace }) => {
  const post = await createPost(workspace)
  const time = { wallTime: '2038-06-10T21:00', timeZone: 'America/Los_Angeles' }
  await workspace.api.put(`/documents/${post.id}/schedule`, { ...time, expectedVersionId: post.versionId })
  const page = await pageAs('Editor', { timezoneId: 'Asia/Tokyo' })
  let refreshed = Promise.resolve()
  await page.route('**/api/desk/*/getStanding?*', (route) => refreshed.then(() => route.continue()))
  await openEditor(page, workspace, post)
  async function saveTime() {
    await expect(page.getByRole('dialog')).toContainText('Jun 10, 2038 9:00 PM (America/Los Angeles)')
    await answer(page, 'Reschedule')
    await expect(page.getByRole('dialog')).toBeHidden()
  }

  // It is reopened before the screen has the first outcome.
  let refresh = () => {}
  refreshed = new Promise((resolve) => (refresh = resolve))
  await button(page, 'Reschedule').click()
  await saveTime()
  await button(page, 'Reschedule').click()
  refresh()
  await saveTime()
  await expect(page.getByRole('main')).toContainText(
    'Jun 11, 2038 1:00 PM (Asia/Tokyo), which is Jun 10, 2038 9:00 PM (America/Los Angeles)',
  )
  expect(await workspace.api.get(`/documents/${post.id}/schedule`)).toMatchObject({
    publishAt: FAR_AHEAD,
    timeZone: time.timeZone,
  })
})

test("the clock, countdowns and past-time checks ignore a browser's clock that is an hour out", async ({
  pageAs,
  workspace,
}) => {
  const post = await createPost(workspace)
  await schedulePost(workspace, post, new Date(Date.now() + HOUR / 2).toISOString())

  for (const error of [HOUR, -HOUR]) {
    const page = await pageAs('Editor', { timezoneId: 'UTC', fresh: true })
    await page.clock.setSystemTime(Date.now() + error)
    await openEditor(page, workspace, post)
    await expect(page.getByRole('main')).toContainText(/Scheduled for .+, in (2\d|30) min/)
    const shown = Date.parse((await page.getByRole('timer').locator('time').getAttribute('datetime'))!)
    expect(Math.abs(shown - Date.now())).toBeLessThan(HOUR / 10)
    await button(page, 'Reschedule').click()
    await expect(button(page.getByRole('dialog'), 'Reschedule')).toBeEnabled()
    const past = new Date(Date.now() - HOUR / 2).toISOString()
    await pick(page, past.slice(0, 10), past.slice(11, 16))
    await expect(page.getByRole('dialog')).toContainText('That time has passed')
    await page.close()
  }
})
