import { FAR_AHEAD, pending, revise, schedule, write, type Draft } from '@/test/http/pages'
import type { TestWorkspace } from '@/test/http/workspace'
import { navigate, open, pickTime, press, refetch, rowOf } from './support/content'
import { answer, button, choose, expectSaved, field, openEditor, writeBody } from './support/editor'
import { expect, test } from './support/fixtures'

const publish = ({ api }: TestWorkspace, { id, versionId }: Draft): Promise<Draft> =>
  api.post(`/documents/${id}/status`, { status: 'published', expectedVersionId: versionId })

/** The text that readers get, or the status that they get instead. */
async function served({ app, slug }: TestWorkspace, { path }: Draft): Promise<string | number> {
  const response = await fetch(`${app.url}/api/v1/content/${slug}/posts/${path}`)
  return response.ok ? (await response.json()).body : response.status
}

test('a takedown joins a slot, shows on every screen, and moves with that slot', async ({ pageAs, workspace }) => {
  const inDays = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10)
  const slot = `${inDays(20)}T12:00:00.000Z`
  const [old, next] = await write(workspace, ['Old offer', 'New offer'])
  await publish(workspace, old!)
  await schedule(workspace, [next!], slot)
  const page = await openEditor(await pageAs('Editor'), workspace, old!)

  await choose(page, 'More actions', 'Schedule takedown')
  await page.getByRole('group', { name: 'Join a slot in use' }).getByRole('button').click()
  await page.getByLabel('All or nothing').uncheck()
  await expect(page.getByRole('dialog')).toContainText('“Old offer” will be unpublished on')
  await answer(page, 'Schedule takedown')
  await expect(page.getByText(/^Will be unpublished on/)).toBeVisible()

  await navigate(page, workspace, 'queue?tab=all')
  await expect(rowOf(page, 'Old offer')).toContainText('Takedown')
  await navigate(page, workspace, `calendar?slot=${slot}`)
  await expect(page.getByRole('listitem').filter({ hasText: 'Old offer' })).toContainText('Takedown')
  await press(page, 'Move slot')
  await pickTime(page, inDays(30), '9:00')
  await expect(page.getByText('1 page will go live and 1 will be unpublished on')).toBeVisible()
  await page.keyboard.press('Enter')
  await expect(page.getByText('2 pages moved')).toBeVisible()

  await navigate(page, workspace, 'deployments')
  await expect(page.getByRole('region', { name: 'Scheduled for publishing' }).getByRole('link')).toHaveText([
    'New offer',
  ])
  await expect(page.getByRole('region', { name: 'Scheduled for unpublishing' }).getByRole('link')).toHaveText([
    'Old offer',
  ])

  const moved = `/slots/${inDays(30)}T09:00:00Z`
  const { fingerprint: expectedFingerprint } = await workspace.api.get(moved)
  await workspace.api.post(`${moved}/move`, { expectedFingerprint, publishAt: new Date(), backdate: true })
  await expect(rowOf(page, 'New offer')).toContainText('Removed: Old offer')
})

test('a kept version outlasts edits, and a correction is never erased unseen', async ({ pageAs, workspace }) => {
  const [first] = await write(workspace, ['Prices'])
  const live = await publish(workspace, await revise(workspace, first!, 'The basic plan costs 12 euros a month.'))
  const planned = await revise(workspace, live, 'The basic plan costs 12 euros a month. A pro plan is coming.')
  await schedule(workspace, [planned], FAR_AHEAD)
  await revise(workspace, planned, 'The basic plan costs 12 euros a month. A secret plan is coming.')
  const page = await openEditor(await pageAs('Editor'), workspace, live)

  await press(page, 'Review and confirm')
  const forReaders = page.getByRole('region', { name: 'What readers would see change' })
  await expect(forReaders.getByRole('insertion')).toHaveText('A secret plan is coming.')
  await press(page, 'Show the edits since it was scheduled')
  await expect(page.getByRole('deletion')).toHaveText('pro')
  await answer(page, 'Keep version 3')
  await expect(page.getByText('Version 3 is scheduled for')).toBeVisible()
  await field(page, 'Summary').fill('Saved with no question asked.')
  await press(page, 'Save')
  await expectSaved(page)
  expect(await workspace.api.get(`/documents/${live.id}/schedule`)).toMatchObject({
    state: 'armed',
    versionId: planned.versionId,
  })

  await page.getByRole('link', { name: 'Correct live page' }).click()
  await expect(page.getByRole('heading', { name: 'Correct live page' })).toBeVisible()
  await expect(field(page, 'Body')).toHaveText('The basic plan costs 12 euros a month.')
  await writeBody(page, 'The basic plan costs 21 euros a month.')
  await page.reload()
  await expect(field(page, 'Body')).toHaveText('The basic plan costs 21 euros a month.')
  await press(page, 'Review correction')
  await expect(page.getByRole('dialog')).toContainText('will need re-confirmation')
  await answer(page, 'Publish correction')
  await expect(page.getByText('Needs re-confirmation').first()).toBeVisible()
  expect(await served(workspace, live)).toBe('The basic plan costs 21 euros a month.')

  await press(page, 'Review and confirm')
  const review = page.getByRole('dialog')
  await expect(review).toContainText('Version 3 does not have that change')
  await expect(forReaders.getByRole('deletion')).toHaveText('21')
  await expect(button(review, 'Confirm without the change')).toBeEnabled()
  await button(review, 'Bring the change in').click()
  await expect(page.getByRole('region', { name: 'Result' }).getByRole('insertion')).toHaveText('21')
  await press(page, 'Save with the change')
  await expect(forReaders).toContainText('From version 6 to version 7')
  await expect(forReaders.getByRole('deletion')).toHaveCount(0)
  await answer(page, 'Confirm')

  // The draft is newer than the kept version, and takes the fix by itself.
  await press(page, 'Bring the change in')
  await answer(page, 'Save with the change')
  await expect(field(page, 'Body')).toHaveText('The basic plan costs 21 euros a month. A secret plan is coming.')
  await expect.poll(() => pending(workspace)).toEqual([`Prices: armed at ${FAR_AHEAD}`])
})

test('where a second person is wanted, a request and its undo each wait for them', async ({ pageAs, workspace }) => {
  const [terms] = await write(workspace, ['Terms'])
  const [editor, admin] = [await pageAs('Editor'), await pageAs('Admin')]
  await admin.goto(`/w/${workspace.slug}/settings/collections`, { waitUntil: 'networkidle' })
  await button(admin, 'Posts').click()
  await admin.getByLabel('Require a second approver').check()
  await answer(admin, 'Save changes')
  await expect(rowOf(admin, 'Posts')).toContainText('Second approver')

  await openEditor(editor, workspace, terms!)
  await press(editor, 'Request publication')
  await answer(editor, 'Request approval')
  await expect(editor.getByText('You asked for a second person’s approval')).toBeVisible()
  await expect(button(editor, 'Approve')).toBeDisabled()
  expect(await served(workspace, terms!)).toBe(404)

  await navigate(admin, workspace, 'queue')
  await press(admin, 'Review and approve')
  await expect(admin.getByRole('group', { name: 'Changes' })).toContainText('The first text.')
  await answer(admin, 'Approve')
  await expect.poll(() => served(workspace, terms!)).toBe('The first text.')

  await navigate(editor, workspace, 'deployments')
  await editor.getByRole('link', { name: 'Terms' }).click()
  await answer(editor, 'Undo')
  await answer(editor, 'Request approval')
  await expect(editor.getByRole('dialog', { name: 'Undo', exact: true })).toContainText('Needs approval')
  await expect(button(editor, 'Approve')).toBeDisabled()
  expect(await served(workspace, terms!)).toBe('The first text.')

  await refetch(admin)
  await press(admin, 'Review and approve')
  await admin.getByRole('link', { name: 'Open the whole undo' }).click()
  await expect(admin.getByRole('dialog')).toContainText('Editor asked to undo')
  await answer(admin, 'Approve')
  await expect.poll(() => served(workspace, terms!)).toBe(404)
})

test('an undo is previewed, puts a launch back, and names the page that it leaves', async ({ pageAs, workspace }) => {
  const { api } = workspace
  const [updated, added, removed, changed] = await write(workspace, ['Updated', 'Added', 'Removed', 'Changed since'])
  await publish(workspace, updated!)
  await publish(workspace, removed!)
  await schedule(workspace, [await revise(workspace, updated!), added!, changed!], FAR_AHEAD)
  await api.put(`/documents/${removed!.id}/unpublish-schedule`, { unpublishAt: FAR_AHEAD })
  const { fingerprint: expectedFingerprint } = await api.get(`/slots/${FAR_AHEAD}`)
  await api.post(`/slots/${FAR_AHEAD}/move`, { expectedFingerprint, publishAt: new Date(), backdate: true })
  const page = await pageAs('Editor')
  await expect.poll(() => served(workspace, removed!)).toBe(404)
  const [launch] = (await api.get('/deployments')).items
  await publish(workspace, await revise(workspace, changed!))

  await open(page, workspace, `deployments?deployment=${launch.id}`)
  await answer(page, 'Undo')
  await expect(page.getByRole('list', { name: 'Pages in the undo' }).getByRole('listitem')).toHaveText([
    /Changed since.*Another version has gone live since/,
    /Updated.*Goes back to its earlier version/,
    /Added.*Will be unpublished/,
    /Removed.*Comes back/,
  ])
  await answer(page, 'Undo 3 pages')
  await expect(page.getByText('This undoes an earlier deployment.')).toBeVisible()
  expect(await Promise.all([updated!, added!, removed!, changed!].map((each) => served(workspace, each)))).toEqual([
    'The first text.',
    404,
    'The first text.',
    'The second text.',
  ])
  await page.keyboard.press('Escape')
})
