import type { Page } from '@playwright/test'
import { revise, schedule, write, type Draft } from '@/test/http/pages'
import type { TestWorkspace } from '@/test/http/workspace'
import { navigate, open, pickTime, press, refetch } from './support/content'
import { BACKDATED } from './support/desk-at'
import { answer, choose, field } from './support/editor'
import { expect, test } from './support/fixtures'

const SLOT = '2055-06-10T08:00:00.000Z'

const publish = ({ api }: TestWorkspace, { id, versionId }: Draft) =>
  api.post(`/documents/${id}/status`, { expectedVersionId: versionId, status: 'published' })

async function liveTitles({ api }: TestWorkspace): Promise<string[]> {
  return (await api.get('/documents?status=live')).items.map(({ title }: Draft) => title).sort()
}

const overviewOf = (page: Page) => page.getByRole('region', { name: 'Overview' })

test('a launch with one edited page does not go out in part, and the page that it replaces stays up', async ({
  pageAs,
  workspace,
}) => {
  const { api } = workspace
  const [prices] = await write(workspace, ['New prices', 'Announcement'], { set: 'Launch' })
  const [old, unrelated] = await write(workspace, ['Old prices', 'Weather'])
  await publish(workspace, old!)
  await schedule(workspace, [unrelated!], SLOT)
  const page = await pageAs('Editor')
  const dialog = page.getByRole('dialog')

  await open(page, workspace, 'documents?set=Launch')
  await press(page, 'Schedule Set Publish')
  await pickTime(page, '2055-06-10', '9:00')
  await answer(page, 'Preview')
  await answer(page, 'Schedule 2 pages')
  await expect(page.getByRole('region', { name: 'Readiness' })).toContainText('All 2 pages are ready')
  const screen = `releases/${page.url().split('/').at(-1)}`

  await navigate(page, workspace, `documents/${old!.id}`)
  await choose(page, 'More actions', 'Schedule takedown')
  await pickTime(page, '2055-06-10', '9:00')
  await expect(dialog.getByRole('checkbox', { name: /All or nothing.*the release “Launch”/ })).toBeChecked()
  await answer(page, 'Schedule takedown')
  await expect(dialog).toBeHidden()

  // The slot comes while the edit is unconfirmed.
  const edited = await revise(workspace, prices!)
  await api.post(`/slots/${SLOT}/move`, {
    ...BACKDATED,
    expectedFingerprint: (await api.get(`/slots/${SLOT}`)).fingerprint,
  })
  await expect.poll(() => liveTitles(workspace)).toEqual(['Old prices', 'Weather'])

  await navigate(page, workspace, screen)
  await expect(page.getByRole('main')).toContainText('“New prices” stopped this release')
  await press(page, 'Review and confirm')
  await expect(dialog).toContainText('2 pages will go live and 1 will be unpublished at once')
  await expect(dialog).toContainText('The second text.')
  await revise(workspace, edited, 'The third text.')
  await refetch(page)
  await answer(page, 'Go on with the latest')
  await expect(dialog).toContainText('The third text.')
  await answer(page, 'Confirm')
  await expect.poll(() => liveTitles(workspace)).toEqual(['Announcement', 'New prices', 'Weather'])
  await refetch(page)
  await expect(overviewOf(page)).toContainText('2 pages went live and 1 was unpublished')
})

test('docs for 2.0 and 2.1 are prepared side by side with no dates, share three pages, and go out in turn', async ({
  pageAs,
  workspace,
}) => {
  const { api } = workspace
  const pages = await write(workspace, ['Install', 'Configure', 'Upgrade'])
  const page = await pageAs('Editor')
  const dialog = page.getByRole('dialog')
  async function rewrite({ id, title }: Draft, release: string, change: (body: string) => string) {
    const { versionId, locales } = await api.get(`/documents/${id}?release=${release}`)
    await api.put(`/documents/${id}`, {
      release,
      expectedVersionId: versionId,
      locales: { en: { title, body: change(locales.en.body) } },
    })
  }
  async function publishNow() {
    await choose(page, 'More actions', 'Publish now')
    await answer(page, 'Publish now')
    await expect(overviewOf(page)).toContainText('3 pages went live')
    const read = async ({ path }: Draft) => (await page.request.get(`/site/${workspace.slug}/posts/${path}`)).text()
    return Promise.all(pages.map(read))
  }

  await open(page, workspace, 'releases')
  await press(page, 'New release')
  await field(page, 'Name').fill('Docs 2.0')
  await answer(page, 'Create release')
  await press(page, 'Add pages')
  for (const { title } of pages) await answer(page, `Add draft: ${title}`)
  await expect(dialog.getByRole('button', { name: /^Added/ })).toHaveCount(3)
  await answer(page, 'Done')
  const first = page.url().split('/').at(-1)!
  const { id: second } = await api.post('/releases', { name: 'Docs 2.1' })
  for (const each of pages) await rewrite(each, second, (body) => `${body}\n\nNew in 2.1.`)

  await navigate(page, workspace, `releases/${second}`)
  await press(page, 'Schedule release')
  await answer(page, 'Schedule')
  await expect(dialog.getByRole('checkbox', { name: 'Set the date anyway' })).toBeVisible()
  await answer(page, 'Go back')

  for (const each of pages) await rewrite(each, first, (body) => body.replace('first', 'corrected'))
  await refetch(page)
  await press(page, 'Bring all changes in')
  await answer(page, 'Bring them in')
  await expect(page.getByRole('region', { name: 'Readiness' })).toContainText('All 3 pages are ready')

  await navigate(page, workspace, `releases/${first}`)
  await expect(page.getByRole('heading', { name: 'Docs 2.0' })).toBeVisible()
  for (const html of await publishNow()) expect(html).toMatch(/^(?!.*New in 2\.1).*The corrected text/s)
  await navigate(page, workspace, `releases/${second}`)
  await expect(page.getByRole('heading', { name: 'Docs 2.1' })).toBeVisible()
  for (const html of await publishNow()) expect(html).toMatch(/The corrected text.*New in 2\.1/s)
})
