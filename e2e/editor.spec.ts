import { refetch } from './support/content'
import { answer, button, choose, createPost, expectSaved, field, openEditor, save, writeBody } from './support/editor'
import { expect, test } from './support/fixtures'
import { holding } from './support/hold'
import { signIn } from './support/workspace'

test('a new document is written, published, translated, restored, unpublished and deleted', async ({
  pageAs,
  workspace,
}) => {
  const page = await openEditor(await pageAs('Editor'), workspace, { id: 'new?collection=posts&set=Launch' })
  await button(page, 'Save').click()
  await expect(field(page, 'Title')).toHaveAccessibleDescription('Enter a title.')

  await field(page, 'Title').fill('東京の図書館 opens')
  await expect(field(page, 'Path')).toHaveValue('東京の図書館-opens')
  await field(page, 'Title').press('Enter')
  await page.keyboard.type('Now open')
  await page.keyboard.press('ControlOrMeta+b')
  await expect(page.getByRole('region', { name: 'Preview' }).locator('strong')).toHaveText('open')
  await save(page)
  await expect(field(page, 'Body')).toBeFocused()
  await expect(page).toHaveURL(/documents\/[0-9a-f-]{36}$/)
  const address = `/documents/${page.url().split('/').at(-1)}`

  await button(page, 'Publish now').click()
  await expect(page.getByRole('dialog')).toContainText(/will go live now, .+ \(Europe\/London\)/)
  await answer(page, 'Publish now')
  const live = (await page.getByRole('link', { name: 'View live page' }).getAttribute('href'))!
  expect(await (await page.request.get(live)).text()).toContain('Now <strong>open</strong>')

  await choose(page, 'Locales', 'Copy English to French')
  await writeBody(page, 'Ouverte')
  await save(page)
  expect(await workspace.api.get(address)).toMatchObject({
    set: 'Launch',
    status: 'draft',
    locales: { en: { body: 'Now **open**' }, fr: { body: 'Ouverte' } },
  })

  await button(page, 'History').click()
  await expect(page.getByRole('dialog').getByRole('heading', { name: /French/ })).toContainText('Locale added')
  await page.getByRole('radio', { name: /Version 2/ }).press('ArrowDown')
  await answer(page, 'Restore version 1')
  await expect(page.getByRole('tab')).toHaveText(['English'])
  await button(page, 'History').click()
  await page.getByRole('combobox', { name: 'Comparison' }).selectOption('Compared with version 1')
  await page.getByRole('radio', { name: /Version 2/ }).check({ force: true })
  await expect(page.getByRole('dialog')).toContainText('From version 1 to version 2')
  await page.keyboard.press('Escape')

  await choose(page, 'More actions', 'Unpublish')
  await answer(page, 'Unpublish')
  await expect.poll(async () => (await page.request.get(live)).status()).toBe(404)
  await choose(page, 'More actions', 'Delete')
  await answer(page, 'Delete')
  await expect(page).toHaveURL(/documents$/)
  expect((await workspace.api.send('GET', address)).status).toBe(404)
})

test("unsaved text survives a reload and an expired sign-in, and is its author's alone", async ({
  pageAs,
  workspace,
}) => {
  const en = { title: 'Opening day', body: 'One\r\nTwo', fields: { tags: ['news'] } }
  const post = await createPost(workspace, { locales: { en } })
  const page = await openEditor(await pageAs('Writer'), workspace, post)
  await field(page, 'Body').press('ControlOrMeta+End')
  await page.keyboard.type(' and a half')
  await page.reload()
  await expect(field(page, 'Body')).toContainText('Two and a half')

  await page.context().clearCookies()
  await button(page, 'Save').click()
  await expect(page.getByText(/You are signed out\. Sign in again/)).toBeVisible()
  await signIn(page.context(), workspace.app, workspace.members.Editor)
  await openEditor(page, workspace, post)
  await expectSaved(page)
  await expect(field(page, 'Body')).toHaveText('OneTwo')

  await signIn(page.context(), workspace.app, workspace.members.Writer)
  await openEditor(page, workspace, post)
  await expect(page.getByText('This browser kept your unsaved text')).toBeVisible()
  await save(page)
  expect(await workspace.api.get(`/documents/${post.id}`)).toMatchObject({
    versionNumber: 2,
    locales: { en: { ...en, body: 'One\r\nTwo and a half' } },
  })
})

test("a colleague's save is merged with unsaved text, and only an overlap needs a choice", async ({
  pageAs,
  workspace,
}) => {
  const post = await createPost(workspace)
  const colleagueSaves = async (title: string, body: string) => {
    const { versionId } = await workspace.api.get(`/documents/${post.id}`)
    await workspace.api.put(`/documents/${post.id}`, { expectedVersionId: versionId, locales: { en: { title, body } } })
  }
  const page = await openEditor(await pageAs('Writer'), workspace, post)

  await writeBody(page, 'We open on Friday.')
  await colleagueSaves('Grand opening', 'We open on Tuesday.')
  await button(page, 'Compare and choose').click()
  await expect(button(page, 'Use the merged text')).toBeDisabled()
  await expect(page.getByRole('radio', { name: 'Theirs' })).toHaveAccessibleDescription(/We open on\s+Tuesday/)
  await page.getByRole('radio', { name: 'Yours' }).check()
  await answer(page, 'Use the merged text')
  await save(page)
  expect((await workspace.api.get(`/documents/${post.id}`)).locales.en).toMatchObject({
    title: 'Grand opening',
    body: 'We open on Friday.',
  })

  await writeBody(page, 'We open on Friday. Bring a friend.')
  await colleagueSaves('Grand opening', 'We open on Saturday.')
  await refetch(page)
  await button(page, 'Compare and choose').click()
  await answer(page, 'Use the merged text')
  await expect(field(page, 'Body')).toHaveText('We open on Saturday. Bring a friend.')

  await writeBody(page, 'We never open.')
  await colleagueSaves('Grand opening', 'We open on Sunday.')
  await refetch(page)
  await button(page, 'Compare and choose').click()
  await answer(page, 'Discard my changes')
  await expect(field(page, 'Body')).toHaveText('We open on Sunday.')

  await writeBody(page, 'Written as it was deleted.')
  await workspace.api.delete(`/documents/${post.id}`)
  await refetch(page)
  await button(page, 'Save as new').click()
  await expect(page).not.toHaveURL(new RegExp(post.id))
  await page.reload()
  await expect(field(page, 'Body')).toHaveText('Written as it was deleted.')
})

test('what is typed during a first save is kept, and going back shows that document', async ({ pageAs, workspace }) => {
  const page = await pageAs('Writer', { fresh: true })
  const hold = await holding(page, '**/documents/new?draft=*')
  await openEditor(page, workspace, { id: 'new' })
  await field(page, 'Title').fill('First words')
  const firstSave = await hold(() => page.keyboard.press('ControlOrMeta+s'))
  await page.keyboard.type(' and more')
  await firstSave.continue()
  await expect(button(page, 'History')).toBeVisible()
  await expect(page.getByText('Unsaved changes', { exact: true })).toBeVisible()
  await page.getByRole('main').getByRole('link', { name: 'Posts' }).click()
  await expect(page).toHaveURL(/documents\?/)
  await page.goBack()
  await expect(field(page, 'Title')).toHaveValue('First words and more')
})
