import { sdkOf } from '@/test/http/clients'
import { FAR_AHEAD, write } from '@/test/http/pages'
import { GITLAB_RUN } from '@/test/issuer'
import { checkAccess, overflowOf, PHONE } from './support/accessibility'
import { press, refetch, rowOf } from './support/content'
import { answer } from './support/editor'
import { expect, test } from './support/fixtures'

test('an editor trusts a pipeline, sees its run in the audit log, and revokes it', async ({
  workspace,
  pageAs,
  htmlFor,
  issuer,
}) => {
  await write(workspace, ['Launch'], { sourceId: 'abc' })
  const page = await pageAs('Editor')
  const address = `/w/${workspace.slug}/settings/ci-trust`
  await page.goto(address, { waitUntil: 'networkidle' })
  await press(page, 'New trust')
  await page.getByLabel('Name', { exact: true }).fill('Release')
  await page.getByLabel('Service').selectOption('GitLab')
  await expect(page.getByLabel('Issuer')).toHaveValue('https://gitlab.com')
  await page.getByLabel('Issuer').fill(issuer.url)
  await page.getByLabel('Repository ID').fill(' 99 ')
  await page.getByRole('checkbox', { name: 'Posts' }).check()
  await page.getByLabel('Editorial ceiling').selectOption('draft')
  await answer(page, 'Create trust')
  await expect(page.getByRole('dialog')).toContainText('id_tokens:')
  const token = await issuer.sign({ ...GITLAB_RUN, aud: await page.getByLabel('Audience').inputValue() })
  await answer(page, 'Done')

  const release = () =>
    sdkOf(workspace, token).schedules.bulk({ sourceIds: ['abc'], publishAt: FAR_AHEAD, dryRun: false })
  expect(await release()).toMatchObject({ scheduled: 1 })
  await refetch(page)
  await expect(rowOf(page, 'Release')).toContainText('Last used')
  expect(await htmlFor('Admin', 'audit')).toContain('(CI: acme/docs, refs/heads/main, run 5)')

  await press(page, 'Revoke Release')
  await answer(page, 'Revoke trust')
  await expect(page.getByText('No pipeline is trusted yet')).toBeVisible()
  await expect(release()).rejects.toMatchObject({ status: 401 })
})

test('the reference lists every call, is accessible, and asks no other host for anything', async ({ app, page }) => {
  await page.setViewportSize(PHONE)
  const hosts = new Set<string>()
  page.on('request', (request) => hosts.add(new URL(request.url()).origin))
  await page.goto('/reference', { waitUntil: 'networkidle' })
  const { paths } = await (await fetch(`${app.url}/api/v1/openapi.json`)).json()
  await expect(page.locator('details')).toHaveCount(Object.values<object>(paths).flatMap(Object.keys).length)
  await page.getByText('Preview or schedule many pages in one slot').click()
  await expect(page.locator('details[open]')).toContainText('sourceIds')
  expect([...hosts]).toEqual([app.url])

  expect(await overflowOf(page)).toBe(0)
  // Every call and object is drawn alike, and axe would take half a minute over them all.
  await page.evaluate(() => {
    for (const each of document.querySelectorAll('details:not([open]), #objects > div:nth-of-type(n + 3)')) {
      if (!each.matches('section:first-of-type details')) each.remove()
    }
  })
  await checkAccess(page, 'The reference')
})
