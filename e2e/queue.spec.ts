import { pending, revise, schedule, write } from '@/test/http/pages'
import type { TestWorkspace } from '@/test/http/workspace'
import { open, pickTime, press, rowOf, tabTo, titlesIn } from './support/content'
import { expect, test } from './support/fixtures'

const JUNE = '2055-06-03T14:30:00.000Z'

async function suspend(workspace: TestWorkspace, titles: string[], fields = {}) {
  const drafts = await write(workspace, titles, fields)
  await schedule(workspace, drafts, JUNE)
  return Promise.all(drafts.map((draft) => revise(workspace, draft)))
}

test('the queue opens on what needs a person, and a schedule is confirmed by keyboard alone', async ({
  pageAs,
  workspace,
}) => {
  await suspend(workspace, ['Apples', 'Pears'])
  await schedule(workspace, await write(workspace, ['Plums']), JUNE)
  const page = await pageAs('Editor', { timezoneId: 'Asia/Kolkata' })
  await open(page, workspace, 'queue')
  await expect(titlesIn(page)).toHaveText(['Apples', 'Pears'])
  await expect(rowOf(page, 'Pears')).toContainText('Jun 3, 2055 8:00 PM')

  for (const key of ['j', 'j', 'Enter']) await page.keyboard.press(key)
  await expect(page.getByRole('insertion')).toHaveText('second')
  await tabTo(page, page.getByRole('button', { name: 'Confirm', exact: true }))
  await page.keyboard.press('Enter')
  await expect(titlesIn(page)).toHaveText(['Apples'])

  await page.getByRole('tab', { name: 'All' }).click()
  await expect(titlesIn(page)).toHaveText(['Apples', 'Pears', 'Plums'])
  await page.getByLabel('Authorizer').selectOption('Editor')
  await expect(titlesIn(page)).toHaveText(['Pears'])
  await page.getByLabel('State').selectOption('Needs re-confirmation')
  await press(page, 'Clear filters')
  await page.getByRole('searchbox').fill('plu')
  await expect(titlesIn(page)).toHaveText(['Plums'])
})

test('a row is rescheduled and cancelled in place, and only as it was shown', async ({ pageAs, workspace }) => {
  const [, pears] = await suspend(workspace, ['Apples', 'Pears'])
  const page = await pageAs('Admin')
  await open(page, workspace, 'queue')
  await page.getByRole('link', { name: 'Apples' }).click()
  await press(page, 'Reschedule')
  await pickTime(page, '2055-12-01', '9:00')
  await page.keyboard.press('Enter')
  await expect(titlesIn(page)).toHaveText(['Pears'])
  await press(page, 'Cancel')
  const { fingerprint: expectedFingerprint } = await workspace.api.get(`/slots/${JUNE}`)
  await workspace.api.post(`/slots/${JUNE}/move`, { expectedFingerprint, days: 1 })
  await press(page, 'Cancel schedule')
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText(/was moved .* Jun 4, 2055/)
  await press(page, 'Keep schedule')
  await expect(rowOf(page, pears!.title)).toContainText('Jun 4, 2055')
  await press(page, 'Cancel')
  await press(page, 'Cancel schedule')
  await expect(page.getByText('Nothing needs you')).toBeVisible()
  expect(await pending(workspace)).toEqual(['Apples: armed at 2055-12-01T09:00:00.000Z'])
})

test('actions on a selection take the versions shown, and name a page that was edited meanwhile', async ({
  pageAs,
  workspace,
}) => {
  const [, pears] = await suspend(workspace, ['Apples', 'Pears'])
  const page = await pageAs('Editor')
  const dialog = page.getByRole('dialog')
  async function selectAllAnd(name: string) {
    await page.getByLabel('Select all on this page').check()
    await page.getByRole('group', { name: 'Selection' }).getByRole('button', { name }).click()
  }
  await open(page, workspace, 'queue?tab=all')

  await selectAllAnd('Confirm')
  await dialog.getByRole('button', { name: 'Show the edits' }).first().click()
  await expect(page.getByRole('insertion')).toHaveText('second')
  await revise(workspace, pears!, 'A text that nobody has read.')
  await press(page, 'Confirm')
  await expect(dialog).toContainText(/1 schedule was not confirmed.*Pears.*saved since/)
  await press(page, 'Done')
  expect(await pending(workspace)).toEqual([`Apples: armed at ${JUNE}`, `Pears: needs_reconfirm at ${JUNE}`])
  await expect(rowOf(page, 'Apples')).toContainText('Scheduled')

  await selectAllAnd('Reschedule')
  await pickTime(page, '2055-12-01', '9:00')
  await press(page, 'Preview')
  await expect(dialog).toContainText('also confirms the current version of 1 suspended page')
  await press(page, 'Reschedule')
  await expect(rowOf(page, 'Pears')).toContainText(/ScheduledDec 1, 2055 9:00 AM/)

  await selectAllAnd('Cancel')
  await press(page, 'Cancel 2 schedules')
  await expect(page.getByText('Nothing is scheduled')).toBeVisible()
})

test('each person sees only the rows that they may publish', async ({ app, pageAs, workspace }) => {
  await workspace.api.post('/collections', { path: 'board', name: 'Board' })
  await suspend(workspace, ['Apples'])
  await suspend(workspace, ['Merger'], { collection: 'board', set: 'Takeover' })
  await schedule(
    workspace,
    await write(workspace, ['Layoffs'], { collection: 'board' }),
    new Date(Date.now() + 86_400_000).toISOString(),
  )
  const abilities = ['read', 'changeStatus', 'publish'].map((verb) => `collections.posts.${verb}`)
  await app.withRuntime(({ db }) =>
    db.client.role.updateMany({ where: { name: 'Editor', workspace: { slug: workspace.slug } }, data: { abilities } }),
  )

  const editor = await pageAs('Editor')
  await open(editor, workspace, 'queue?tab=all')
  await expect(titlesIn(editor)).toHaveText(['Apples'])
  await expect(editor.getByRole('tab')).toHaveText(['Needs a person1', 'All1'])
  for (const screen of ['queue?tab=all', 'deployments', 'documents']) {
    const response = await editor.request.get(`/w/${workspace.slug}/${screen}`)
    expect(response.status()).toBe(200)
    expect(await response.text()).not.toMatch(/Merger|Layoffs|Takeover/)
  }
})

test('during a pause, the dialogs say what confirming does and does not send out', async ({ pageAs, workspace }) => {
  const { api } = workspace
  await api.put('/pause', {})
  const [late] = await write(workspace, ['Late'])
  await schedule(workspace, [late!], '2020-01-01T09:00:00Z')
  await revise(workspace, late!)
  await api.post('/collections', { path: 'legal', name: 'Legal', requireSecondApprover: true })
  const [asked] = await write(workspace, ['Asked'], { collection: 'legal' })
  await api.post(`/documents/${asked!.id}/schedule/request`, { expectedVersionId: asked!.versionId })

  const page = await pageAs('Editor')
  await open(page, workspace, 'queue')
  await press(page, 'Review and confirm')
  await expect(page.getByRole('dialog')).toContainText('Confirming during the pause does not publish')
  await press(page, 'Not now')
  await page.getByLabel('Select all on this page').check()
  await page.getByRole('group', { name: 'Selection' }).getByRole('button', { name: 'Confirm' }).click()
  await expect(page.getByRole('dialog')).toContainText('1 change goes out at once all the same')
})
