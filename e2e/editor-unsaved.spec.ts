import type { Page } from '@playwright/test'
import { SILENCE_MS } from '@/components/data/time-limit'
import { answer, button, createPost, expectSaved, field, openEditor, save, writeBody } from './support/editor'
import { expect, test } from './support/fixtures'
import { settling } from './support/settle'

const anotherTab = async (page: Page) => settling(await page.context().newPage())

test('each new document keeps its own text, through a reload, an ended session and a closed tab', async ({
  pageAs,
  workspace,
}) => {
  const first = await openEditor(await pageAs('Writer'), workspace, { id: 'new?collection=posts' })
  await first.getByLabel('Set', { exact: true }).fill('Launch')
  await field(first, 'Title').fill('Apples')
  const second = await openEditor(await anotherTab(first), workspace, { id: 'new' })
  await expect(second.getByText('This browser has unsaved text for “Apples”')).toBeVisible()
  await field(second, 'Title').fill('Pears')
  await expect(second).toHaveURL(/draft=/)

  await second.context().clearCookies()
  await second.reload()
  await second.getByLabel('Email').fill(workspace.members.Writer.email)
  await second.getByLabel('Password').fill(workspace.members.Writer.password)
  await button(second, 'Sign in').click()
  await expect(field(second, 'Title')).toHaveValue('Pears')
  await save(second)
  await expect(field(first, 'Title')).toHaveValue('Apples')

  await first.keyboard.press('ControlOrMeta+k')
  await first.getByRole('option', { name: 'New document in Posts' }).click()
  await expect(field(first, 'Title')).toHaveValue('')
  await first.goBack()
  await expect(field(first, 'Title')).toHaveValue('Apples')
  await first.close()

  await second.getByRole('main').getByRole('link', { name: 'Posts' }).click()
  await button(second, 'Show unsaved text').click()
  await second.getByRole('dialog').getByRole('link', { name: 'Open' }).click()
  await expect(field(second, 'Title')).toHaveValue('Apples')
  await save(second)
  expect((await workspace.api.get('/documents')).items).toMatchObject([
    { title: 'Apples', set: 'Launch' },
    { title: 'Pears', set: null },
  ])
})

test('two tabs on a page share its text, which outlasts the page, as does a correction', async ({
  pageAs,
  workspace,
}) => {
  const post = await createPost(workspace)
  const address = `/documents/${post.id}`
  await workspace.api.post(`${address}/status`, { status: 'published', expectedVersionId: post.versionId })
  const page = await openEditor(await pageAs('Editor'), workspace, post)
  const other = await openEditor(await anotherTab(page), workspace, post)
  await writeBody(page, 'One.')
  await expect(field(other, 'Body')).toHaveText('One.')
  await field(other, 'Body').press('ControlOrMeta+End')
  await other.keyboard.type(' Two.')
  await expect(field(page, 'Body')).toHaveText('One. Two.')

  await openEditor(other, workspace, { id: `${post.id}/correct` })
  await writeBody(other, 'A fix.')
  await workspace.api.post(`${address}/unpublish`, {})
  await other.reload()
  await button(other, 'Show unsaved text').click()
  await expect(field(other, 'Unsaved text of Opening day')).toHaveValue(/A fix\./)
  await answer(other, 'Discard')

  await workspace.api.delete(address)
  await page.reload()
  await expect(field(page, 'Unsaved text of Opening day')).toHaveValue(/One\. Two\./)
  await button(page, 'Continue as a new document').click()
  await expect(field(page, 'Body')).toHaveText('One. Two.')
  await save(page)
})

test('a save whose answer never comes ends in a sentence, and its retry goes on from what it saved', async ({
  pageAs,
  workspace,
}) => {
  const page = await pageAs('Writer', { fresh: true })
  await page.clock.install()
  let losing = false
  await page.route('**/w/*/documents/*', async (route) => {
    if (!losing || route.request().method() !== 'POST') return route.continue()
    await route.fetch()
    losing = false
  })
  async function saveUnanswered(typedMeanwhile: string) {
    losing = true
    await page.keyboard.press('ControlOrMeta+s')
    await expect.poll(() => losing).toBe(false)
    await page.keyboard.type(typedMeanwhile)
    await page.clock.fastForward(SILENCE_MS + 1_000)
    await expect(page.getByText('The server did not answer').first()).toBeVisible()
    await expect(button(page, 'Save')).toBeEnabled()
  }

  await openEditor(page, workspace, { id: 'new' })
  await field(page, 'Title').fill('Opening day')
  await writeBody(page, 'One.')
  await saveUnanswered(' Two.')
  await save(page)

  await page.keyboard.type(' Three.')
  await saveUnanswered(' Four.')
  await button(page, 'Save').click()
  await expectSaved(page)
  const { items } = await workspace.api.get('/documents')
  expect(items).toMatchObject([{ versionNumber: 4 }])
  expect((await workspace.api.get(`/documents/${items[0].id}`)).locales.en.body).toBe('One. Two. Three. Four.')
})
