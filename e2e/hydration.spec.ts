import { FAR_AHEAD } from '@/test/http/pages'
import { open } from './support/content'
import { createPost, openEditor, schedulePost } from './support/editor'
import { expect, test } from './support/fixtures'

// Every test fails on a hydration error, through its fixtures. These two bring about the likeliest causes of one.

test('a page that hydrates after the shell has moved on repeats what the server rendered', async ({
  pageAs,
  workspace,
}) => {
  const post = await createPost(workspace)
  await schedulePost(workspace, post)
  const page = await pageAs('Editor', { timezoneId: 'Asia/Kolkata', fresh: true })
  // An earlier visit tells the server the browser's zone.
  const earlier = await openEditor(await page.context().newPage(), workspace, post)
  await earlier.close()
  let release = () => {}
  const released = new Promise<void>((resolve) => (release = resolve))
  await page.route('**/_next/static/chunks/*.js', async (route) => {
    const response = await route.fetch()
    if ((await response.text()).includes('Last deployment')) await released
    await route.fulfill({ response })
  })

  await page.goto(`/w/${workspace.slug}/deployments`, { waitUntil: 'domcontentloaded' })
  await workspace.api.put(`/documents/${post.id}`, { expectedVersionId: post.versionId, byline: 'The desk' })
  await expect(page.getByRole('timer')).toContainText('Asia/Kolkata')
  await expect(page.getByRole('link', { name: /^Queue/ })).toContainText('1')
  release()
  await expect(page.getByRole('main').getByRole('link', { name: '1 schedule' })).toBeVisible()
})

test("a browser that knows other clocks and fewer languages than the server's shows its own times", async ({
  pageAs,
  workspace,
}) => {
  await workspace.api.send('PATCH', '', { locales: ['en', 'bo'] })
  const post = await createPost(workspace, { locales: { bo: { title: 'Opening day', body: '' } } })
  await schedulePost(workspace, post)
  const page = await pageAs('Editor', { timezoneId: 'Asia/Kolkata', fresh: true })
  await page.addInitScript(() => {
    Intl.DisplayNames.prototype.of = (tag) => tag
    const { formatToParts } = Intl.DateTimeFormat.prototype
    // As if India had put its clocks forward, and only the browser had heard.
    Intl.DateTimeFormat.prototype.formatToParts = function (at) {
      return formatToParts.call(this, Number(at) + (this.resolvedOptions().timeZone === 'UTC' ? 0 : 3_600_000))
    }
  })

  // The second time, the server knows the browser's zone.
  for (let visit = 0; visit < 2; visit++) {
    await openEditor(page, workspace, post)
    await expect(page.getByRole('main')).toContainText('Jun 11, 2038 10:30 AM (Asia/Kolkata)')
  }
  const release = {
    ids: [(await createPost(workspace, { path: 'launch' })).id],
    release: 'Launch',
    publishAt: FAR_AHEAD,
  }
  const { releaseId } = await workspace.api.post('/schedules/bulk', { ...release, dryRun: false })
  await open(page, workspace, `releases/${releaseId}`)
  await expect(page.getByRole('main')).toContainText('Jun 11, 2038 10:30 AM (Asia/Kolkata)')
})
