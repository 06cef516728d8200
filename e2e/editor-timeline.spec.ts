import type { Page } from '@playwright/test'
import type { TestWorkspace } from '@/test/http/workspace'
import { checkAccess } from './support/accessibility'
import { refetch } from './support/content'
import { answer, button, choose, createPost, expectSaved, field, openEditor, save, writeBody } from './support/editor'
import { expect, test } from './support/fixtures'

const timeline = (page: Page) => page.getByRole('navigation', { name: 'Timeline' })

async function openStop(page: Page, name: RegExp): Promise<void> {
  await timeline(page).getByRole('link', { name }).click()
  await expect(timeline(page).getByRole('link', { name })).toHaveAttribute('aria-current', 'page')
}

async function livePost(workspace: TestWorkspace, body: string) {
  const post = await createPost(workspace, { locales: { en: { title: 'Prices', body } } })
  await workspace.api.post(`/documents/${post.id}/status`, { status: 'published', expectedVersionId: post.versionId })
  return post
}

async function command({ api }: TestWorkspace, method: 'PUT' | 'POST', id: string, action: string, input = {}) {
  const { fingerprint } = await api.get(`/releases/${id}`)
  const body = { ...input, expectedFingerprint: fingerprint }
  return (method === 'PUT' ? api.put : api.post)(`/releases/${id}/${action}`, body)
}

test('a sale starts on Friday, changes on Monday and ends on Tuesday, and a typo fixed on Thursday survives all three', async ({
  pageAs,
  workspace,
}) => {
  const text = (offer: string, word = 'Wellcome') => `${word} to the shop. ${offer}`
  const sale = [
    { name: 'Sale starts', publishAt: '2038-06-11T08:00:00Z', offer: 'Hats are ten pounds.' },
    { name: 'Sale changes', publishAt: '2038-06-14T08:00:00Z', offer: 'Hats are five pounds.' },
    { name: 'Sale ends', publishAt: '2038-06-15T08:00:00Z', offer: 'Hats are twenty pounds again.' },
  ]
  let before = 'Hats are twenty pounds.'
  const page = await openEditor(await pageAs('Editor'), workspace, await livePost(workspace, text(before)))
  const main = page.getByRole('main')

  const ids: string[] = []
  for (const { name, publishAt, offer } of sale) {
    await choose(page, /^Releases$/, 'Edit in')
    await field(page, 'Name of the new release').fill(name)
    await answer(page, 'Start editing')
    await expect(main).toContainText(`This page is not yet in “${name}”`)
    await expect(field(page, 'Body')).toHaveText(text(before))
    await writeBody(page, text(offer))
    await button(page, `Save in “${name}”`).click()
    await expectSaved(page)
    ids.push(new URL(page.url()).searchParams.get('release')!)
    await command(workspace, 'PUT', ids.at(-1)!, 'schedule', { publishAt })
    before = offer
  }

  await openStop(page, /^Live/)
  await writeBody(page, text('Hats are twenty pounds.', 'Welcome'))
  await button(page, 'Review correction').click()
  await expect(page.getByRole('dialog')).toContainText('“Sale starts”, “Sale changes”, and “Sale ends”')
  await answer(page, 'Publish correction')
  await expect(timeline(page)).toContainText(/Sale starts.*Fri, Jun 11, 2038 9:00 AM.*Sale ends.*Draft/)
  await expect(button(page, 'Bring the change into “Sale starts”')).toBeVisible()
  await checkAccess(page, 'a timeline')

  for (const { name } of sale) {
    await button(page, `Bring the change into “${name}”`).click()
    await expect(page.getByRole('dialog').getByRole('insertion')).toHaveText('Welcome')
    await answer(page, 'Save with the change')
  }
  for (const { name } of sale) {
    await button(page, `Review “${name}”`).click()
    await answer(page, 'Confirm')
  }
  await expect(timeline(page).getByText('Scheduled')).toHaveCount(3)

  for (const [place, id] of ids.entries()) {
    await command(workspace, 'POST', id, 'publish')
    const served = await page.request.get(`/site/${workspace.slug}/posts/opening-day`)
    expect(await served.text()).toContain(text(sale[place]!.offer, 'Welcome'))
  }
})

test('a Writer’s unsaved text stays with its stop, and outlasts a release that goes out under it', async ({
  pageAs,
  workspace,
}) => {
  const { api } = workspace
  const post = await livePost(workspace, 'One. Two.')
  const release = await api.post('/releases', { name: 'Launch' })
  const locales = { en: { title: 'Prices', body: 'One. Two. Three.' } }
  await api.put(`/documents/${post.id}`, { release: release.id, expectedVersionId: post.versionId, locales })
  await command(workspace, 'PUT', release.id, 'schedule', { publishAt: '2038-06-11T08:00:00Z' })

  const page = await openEditor(await pageAs('Writer'), workspace, post)
  const main = page.getByRole('main')
  await expect(main).toContainText('You are editing the draft, which lacks the newer text in “Launch”')
  expect(await page.content()).not.toMatch(/2038-06|Jun 11, 2038/)
  await writeBody(page, 'For the draft.')
  await button(page, 'Save draft').click()
  await expect(button(page, 'Move my changes to “Launch”')).toBeVisible()
  await answer(page, 'Go back')

  await openStop(page, /^Launch/)
  await expect(field(page, 'Body')).toHaveText('One. Two. Three.')
  await writeBody(page, 'One. Two. Three. Four.')
  await button(page, 'Save in “Launch”').click()
  await expect(page.getByRole('dialog')).toContainText('Saving will suspend “Launch”')
  await answer(page, 'Go back')
  await openStop(page, /^Draft/)
  await expect(field(page, 'Body')).toHaveText('For the draft.')
  await button(page, 'Discard changes').click()
  await openStop(page, /^Launch/)

  await command(workspace, 'POST', release.id, 'publish')
  await refetch(page)
  await expect(main).toContainText('“Launch” has gone out')
  await button(page, 'Move my changes to the draft').click()
  await expect(button(page, 'Save')).toBeEnabled()
  await save(page)
  expect(await api.get(`/documents/${post.id}`)).toMatchObject({
    status: 'draft',
    locales: { en: { body: 'One. Two. Three. Four.' } },
  })
})
