import { wallTimeOf } from '@/lib/platform/time/wall-time'
import { createApi } from '@/test/http/api'
import { envOf, mcpOf, sdkOf } from '@/test/http/clients'
import { FAR_AHEAD, write } from '@/test/http/pages'
import { GITHUB_RUN } from '@/test/issuer'
import { pickTime, press } from './support/content'
import { answer, openEditor } from './support/editor'
import { expect, test } from './support/fixtures'
import { presstime } from './support/programs'

test('every entry point schedules alike: all fire, with matching audit rows', async ({
  app,
  workspace,
  pageAs,
  issuer,
}) => {
  const { api } = workspace
  const ways = ['form', 'api', 'bulk', 'sdk', 'mcp', 'cli', 'pipeline']
  const [form, rest, bulk, sdk, mcp, cli] = await write(workspace, ways.slice(0, -1))
  await write(workspace, ['pipeline'], { sourceId: 'abc' })
  const time = { publishAt: FAR_AHEAD, timeZone: 'Europe/London' }

  const page = await openEditor(await pageAs('Editor'), workspace, form)
  await press(page, 'Schedule publication')
  await pickTime(page, ...(wallTimeOf(Date.parse(FAR_AHEAD), time.timeZone).split('T') as [string, string]))
  await answer(page, 'Schedule')
  await expect(page.getByRole('dialog')).toBeHidden()
  await api.put(`/documents/${rest.id}/schedule`, { ...time, expectedVersionId: rest.versionId })
  await api.post('/schedules/bulk', { ...time, ids: [bulk.id], dryRun: false })
  await sdkOf(workspace)
    .collection('posts')
    .schedulePublish(sdk.id, { ...time, expectedVersionId: sdk.versionId })
  await (await mcpOf(workspace)).use('schedule_pages_by_id', { ...time, ids: [mcp.id], confirm: true })
  await presstime(['schedule', '--ids', cli.id, '--at', FAR_AHEAD, '--zone', time.timeZone, '--yes'], envOf(workspace))
  const claims = { repository_id: '4242', ref: 'refs/heads/main' }
  const trust = await api.post('/ci-trusts', {
    name: 'Release',
    issuer: issuer.url,
    claims,
    collections: ['posts'],
    minimumStatus: 'draft',
  })
  const pipeline = createApi(
    `${app.url}/api/v1/workspaces/${workspace.slug}`,
    await issuer.sign({ ...GITHUB_RUN, aud: trust.audience }),
  )
  await pipeline.post('/schedules/bulk', { ...time, sourceIds: ['abc'], dryRun: false })

  const { fingerprint } = await api.get(`/slots/${FAR_AHEAD}`)
  await api.post(`/slots/${FAR_AHEAD}/move`, {
    expectedFingerprint: fingerprint,
    publishAt: new Date(),
    backdate: true,
  })
  await expect
    .poll(() => api.get('/deployments'))
    .toMatchObject({ items: [{ status: 'live', pageCount: ways.length }] })

  for (const { id, title, liveVersionId } of (await api.get('/documents')).items) {
    const [published, , created, ...earlier] = (await api.get(`/audit?documentId=${id}`)).items
    const type = { form: 'user', pipeline: 'ci' }[title as string] ?? 'token'
    expect(earlier).toMatchObject([{ action: 'document.created' }])
    expect(created, title).toMatchObject({ action: 'schedule.created', actor: { type } })
    expect({ ...created.details, ci: undefined }, title).toEqual({
      ...time,
      kind: 'publish',
      state: 'armed',
      versionId: liveVersionId,
      backdated: false,
    })
    expect(published, title).toMatchObject({
      action: 'document.published',
      actor: { type: 'system' },
      details: { scheduledBy: created.actor },
    })
  }
})
