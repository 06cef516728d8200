import { expect } from 'vitest'
import { ADMIN } from '@/test/http/api'
import { mcpOf } from '@/test/http/clients'
import { useLoopback } from '@/test/http/loopback'
import { FAR_AHEAD, pending, revise, schedule, write } from '@/test/http/pages'

const test = useLoopback()

test('an agent writes, schedules, edits, reviews, confirms and cancels, and nothing changes without confirm', async ({
  workspace,
}) => {
  const { use } = await mcpOf(workspace)
  expect(await use('describe_workspace')).toMatchObject({ locales: ['en', 'fr'], collections: [{ path: 'posts' }] })
  const made = await use('create_page', {
    collection: 'posts',
    path: 'launch',
    title: 'Launch',
    body: 'We open on Monday.',
  })
  const documentId = made.id
  const { document } = await use('edit_page', {
    documentId,
    expectedVersionId: made.versionId,
    locale: 'fr',
    title: 'Lancement',
    body: 'Lundi.',
  })
  expect(await use('find_pages', { q: 'lancement' })).toMatchObject({ items: [{ id: documentId }] })

  const request = { ids: [documentId], publishAt: FAR_AHEAD }
  const preview = await use('schedule_pages_by_id', request)
  expect(preview).toMatchObject({ dryRun: true, scheduled: 1, items: [{ title: 'Launch', outcome: 'scheduled' }] })
  expect(await pending(workspace)).toEqual([])
  await use('schedule_pages_by_id', { ...request, confirm: true, expectedFingerprint: preview.fingerprint })
  expect(await use('list_scheduled')).toMatchObject({ items: [{ documentId, state: 'armed' }] })

  const edit = { documentId, expectedVersionId: document.versionId, replace: { find: 'Monday', with: 'Friday' } }
  expect(await use('edit_page', edit)).toMatchObject({ saved: false, suspends: true })
  expect(await use('list_needs_attention')).toMatchObject({ total: 0 })
  expect(await use('edit_page', { ...edit, confirm: true })).toMatchObject({ saved: true, suspends: true })
  expect(await use('list_needs_attention')).toMatchObject({ items: [{ documentId, state: 'needs_reconfirm' }] })
  expect(await use('read_page', { documentId, locale: 'fr' })).toMatchObject({
    title: 'Lancement',
    body: 'Lundi.',
    locales: ['en', 'fr'],
  })

  const { changes, expectedVersionId } = await use('show_diff', { documentId })
  expect(changes).toContainEqual(expect.objectContaining({ locale: 'en', field: 'Body', added: 'We open on Friday.' }))
  const schedules = [{ documentId, expectedVersionId }]
  expect(await use('confirm_schedules', { schedules })).toMatchObject({ dryRun: true, changed: 1 })
  expect((await use('confirm_schedules', { schedules: [{ documentId }], confirm: true })).failure).toContain(
    'Name the version',
  )
  expect(await pending(workspace)).toEqual([`Launch: needs_reconfirm at ${FAR_AHEAD}`])
  await use('confirm_schedules', { schedules, confirm: true })
  await use('cancel_schedules', { schedules })
  expect(await pending(workspace)).toEqual([`Launch: armed at ${FAR_AHEAD}`])
  await use('cancel_schedules', { schedules, confirm: true })
  expect(await pending(workspace)).toEqual([])
})

test('an agent corrects a live page, schedules its takedown and undoes the correction, each only with confirm', async ({
  workspace,
}) => {
  const { use } = await mcpOf(workspace)
  const [page] = await write(workspace, ['Launch'])
  const { id: documentId, versionId } = page
  await workspace.api.post(`/documents/${documentId}/status`, { status: 'published', expectedVersionId: versionId })
  await schedule(workspace, [await revise(workspace, page)], FAR_AHEAD)
  const liveText = async () => {
    const { liveVersionId } = await use('read_page', { documentId })
    return (await use('read_page', { documentId, versionId: liveVersionId })).body
  }

  const fix = { documentId, expectedLiveVersionId: versionId, replace: { find: 'first', with: 'mended' } }
  expect(await use('correct_live_page', fix)).toMatchObject({ suspends: true, changes: [{ added: 'mended' }] })
  expect(await liveText()).toBe('The first text.')
  await use('correct_live_page', { ...fix, confirm: true })
  expect(await use('show_diff', { documentId })).toMatchObject({
    changes: [
      { added: 'mended', corrected: true },
      { removed: 'mended', added: 'second' },
    ],
  })

  const takedown = { documentId, wallTime: '2040-01-01T09:00', timeZone: 'Europe/Paris' }
  expect(await use('schedule_takedown', takedown)).toMatchObject({ unpublishAt: '2040-01-01T08:00:00.000Z' })
  expect(await use('list_scheduled', { kind: 'unpublish' })).toMatchObject({ total: 0 })
  await use('schedule_takedown', { ...takedown, confirm: true })
  const schedules = [{ documentId, kind: 'unpublish' }]
  expect(await use('cancel_schedules', { schedules, confirm: true })).toMatchObject({ changed: 1 })

  const deploymentId = (await use('list_deployments')).items[0].id
  const { fingerprint: expectedFingerprint, items } = await use('revert_deployment', { deploymentId })
  expect([items, await liveText()]).toMatchObject([[{ outcome: 'restored', versionId }], 'The mended text.'])
  await use('revert_deployment', { deploymentId, expectedFingerprint, confirm: true })
  expect(await liveText()).toBe('The first text.')
})

test('an agent builds a release, edits in it, merges a fix and confirms, and nothing is armed or stopped without confirm', async ({
  workspace,
}) => {
  const { use } = await mcpOf(workspace)
  const [live, fresh] = await write(workspace, ['Prices', 'Launch'])
  await workspace.api.post(`/documents/${live.id}/status`, { status: 'published', expectedVersionId: live.versionId })
  const { id: releaseId } = await use('create_release', { name: 'Sale' })
  const inRelease = { documentId: live.id, release: releaseId }
  async function edit(find: string, replacement: string, more = {}) {
    const { versionId } = await use('read_page', inRelease)
    return use('edit_page', {
      ...inRelease,
      expectedVersionId: versionId,
      replace: { find, with: replacement },
      ...more,
    })
  }
  expect(await edit('text', 'offer')).toMatchObject({ saved: true, suspends: false })
  expect(await use('add_to_release', { releaseId, ids: [fresh.id] })).toMatchObject({ added: 1, suspends: false })

  const time = { releaseId, publishAt: FAR_AHEAD }
  const preview = await use('schedule_release', time)
  expect(preview).toMatchObject({ summary: '“Sale” would publish 2 pages on Jun 11, 2038 4:00 AM (UTC).' })
  expect((await use('schedule_release', { ...time, confirm: true })).failure).toContain('expectedFingerprint')
  await use('schedule_release', { ...time, confirm: true, expectedFingerprint: preview.release.fingerprint })
  expect(await use('list_scheduled')).toMatchObject({ items: [], releases: [{ name: 'Sale', state: 'armed' }] })

  const stopped = { saved: false, suspends: true }
  expect(await edit('offer', 'bargain')).toMatchObject(stopped)
  expect(
    await use('edit_page', { documentId: fresh.id, expectedVersionId: fresh.versionId, body: 'New.' }),
  ).toMatchObject(stopped)
  expect(await use('remove_from_release', { releaseId, documentId: fresh.id })).toEqual({
    changed: false,
    suspends: true,
  })
  await use('cancel_release', { releaseId })
  expect(await use('list_needs_attention')).toMatchObject({ totalReleases: 0 })
  expect((await use('show_diff', { documentId: fresh.id })).failure).toContain('it is in the release “Sale”')

  const fix = { documentId: live.id, expectedLiveVersionId: live.versionId, replace: { find: 'The', with: 'Our' } }
  expect(await use('correct_live_page', { ...fix, confirm: true })).toMatchObject({ suspends: true })
  expect(await use('list_needs_attention')).toMatchObject({ releases: [{ state: 'needs_reconfirm' }] })
  expect((await use('confirm_release', { releaseId })).summary).toContain(
    'An earlier change would be left out of 1 page.',
  )
  expect((await use('show_release_diff', { releaseId, documentId: live.id })).changes[0]).toMatchObject({
    added: 'Our',
    corrected: true,
  })
  const [, stop] = (await use('read_timeline', { documentId: live.id })).items
  expect(stop).toMatchObject({ releaseId, baseChanged: true })
  const merge = { ...inRelease, expectedVersionId: stop.versionId }
  expect(await use('merge_page', merge)).toMatchObject({ changes: [{ added: 'Our' }], conflicts: [], document: null })
  await use('merge_page', { ...merge, confirm: true })
  expect(await use('read_page', inRelease)).toMatchObject({ body: 'Our first offer.' })

  const { release } = await use('read_release', { releaseId })
  const confirmed = await use('confirm_release', { releaseId, confirm: true, expectedFingerprint: release.fingerprint })
  expect(confirmed.release).toMatchObject({ state: 'armed', ready: true })
})

test('what was edited after its preview is neither scheduled nor confirmed', async ({ workspace }) => {
  const { use } = await mcpOf(workspace)
  const [page] = await write(workspace, ['Launch'], { sourceId: 'abc' })
  const request = { sourceIds: ['abc'], publishAt: FAR_AHEAD }
  const { fingerprint } = await use('schedule_pages_by_source_id', request)
  const edited = await revise(workspace, page)
  expect(
    (await use('schedule_pages_by_source_id', { ...request, confirm: true, expectedFingerprint: fingerprint })).failure,
  ).toContain('STALE_VERSION')
  const pinned = {
    ids: [page.id],
    publishAt: FAR_AHEAD,
    confirm: true,
    expectedVersions: { [page.id]: page.versionId },
  }
  expect(await use('schedule_pages_by_id', pinned)).toMatchObject({ scheduled: 0, skipped: 1 })

  await schedule(workspace, [edited], FAR_AHEAD)
  const shown = await revise(workspace, edited, 'A third text.')
  await revise(workspace, shown, 'A fourth text.')
  const schedules = [{ documentId: page.id, expectedVersionId: shown.versionId }]
  expect(await use('confirm_schedules', { schedules, confirm: true })).toMatchObject({
    changed: 0,
    items: [{ reason: expect.stringContaining('saved since') }],
  })
})

test('results are bounded, and paging through them loses nothing', async ({ workspace }) => {
  const { use } = await mcpOf(workspace)
  const pages = await write(
    workspace,
    Array.from({ length: 60 }, (_, index) => `Page ${index}`),
  )
  const request = { ids: pages.map(({ id }) => id), publishAt: FAR_AHEAD }
  const preview = await use('schedule_pages_by_id', request)
  const rest = await use('schedule_pages_by_id', { ...request, cursor: preview.nextCursor })
  expect([preview.scheduled, preview.items.length, rest.items.length]).toEqual([60, 50, 10])
  expect((await use('find_pages')).items).toHaveLength(20)
  expect((await use('find_pages', { limit: 500 })).failure).toContain('"code":"VALIDATION","message":"limit')

  const [page] = pages
  const body = '語😀'.repeat(20_000)
  await schedule(workspace, [page], FAR_AHEAD)
  await revise(workspace, page, body)
  const documentId = page.id
  const text = await use('read_page', { documentId })
  expect(text.body + (await use('read_page', { documentId, offset: text.nextOffset })).body).toBe(body)
  const first = await use('show_diff', { documentId })
  const last = await use('show_diff', { documentId, cursor: first.nextCursor })
  expect([...first.changes, ...last.changes].map(({ added }) => added).join('')).toBe(page.path + page.title + body)
  expect([first.expectedVersionId, last.expectedVersionId]).toEqual([null, text.versionId])

  await revise(workspace, text, `Slipped in. ${body}`)
  expect((await use('show_diff', { documentId, cursor: first.nextCursor })).failure).toContain('STALE_VERSION')
  const expectedVersions = { [pages[1].id]: pages[1].versionId }
  const done = await use('schedule_pages_by_id', { ...request, expectedVersions, confirm: true })
  expect(done).toMatchObject({ scheduled: 1, skipped: 59, nextCursor: null })
})

test('a token gets no more through MCP than it holds', async ({ app, workspace }) => {
  const [page] = await write(workspace, ['Launch'])
  await schedule(workspace, [page], FAR_AHEAD)
  const { token } = await workspace.api.post('/tokens', { name: 'Reader', abilities: ['collections.posts.read'] })
  const { use } = await mcpOf(workspace, token)
  const documentId = page.id
  const schedules = [{ documentId, expectedVersionId: page.versionId }]
  const forbidden = { failure: expect.stringContaining('FORBIDDEN') }
  const untouched = { changed: 0, items: [{ schedule: null }] }
  const calls: Record<string, [Record<string, unknown>, Record<string, unknown>]> = {
    describe_workspace: [{}, { slug: workspace.slug }],
    find_pages: [{}, { items: [{ schedule: null }] }],
    read_page: [{ documentId }, { schedule: null, scheduled: false }],
    create_page: [{ collection: 'posts', path: 'new', title: 'New', body: '' }, forbidden],
    edit_page: [{ ...schedules[0], body: 'Mine.' }, forbidden],
    preview_site: [{ at: FAR_AHEAD }, { applied: 0, pages: { total: 0 } }],
    preview_page: [
      { at: FAR_AHEAD, collection: 'posts', path: 'launch' },
      { failure: expect.stringContaining('NOT_FOUND') },
    ],
    share_page: [{ documentId, versionId: page.versionId, confirm: true }, forbidden],
    list_share_links: [{ documentId }, forbidden],
    revoke_share_link: [{ documentId, linkId: documentId }, forbidden],
    list_scheduled: [{}, { total: 0 }],
    list_needs_attention: [{}, { total: 0 }],
    show_diff: [{ documentId }, forbidden],
    list_deployments: [{}, { total: 0 }],
    list_releases: [{}, { total: 0 }],
    create_release: [{ name: 'Mine' }, forbidden],
    read_timeline: [{ documentId }, { items: [{ role: 'draft' }] }],
    merge_page: [{ ...schedules[0], confirm: true }, forbidden],
    list_notices: [{}, { total: 0 }],
    mark_notices: [{ read: true, ids: [documentId] }, forbidden],
    schedule_pages_by_id: [{ ids: [documentId], publishAt: FAR_AHEAD, confirm: true }, { scheduled: 0 }],
    schedule_pages_by_source_id: [{ sourceIds: ['abc'], publishAt: FAR_AHEAD, confirm: true }, { scheduled: 0 }],
    schedule_takedown: [{ documentId, unpublishAt: FAR_AHEAD, confirm: true }, forbidden],
    correct_live_page: [{ documentId, expectedLiveVersionId: page.versionId, body: 'Mine.', confirm: true }, forbidden],
    revert_deployment: [{ deploymentId: documentId, confirm: true }, { failure: expect.stringContaining('NOT_FOUND') }],
    confirm_schedules: [{ schedules, confirm: true }, untouched],
    cancel_schedules: [{ schedules, confirm: true }, untouched],
  }
  for (const [name, [input, answer]] of Object.entries(calls))
    expect(await use(name, input), name).toMatchObject(answer)
  expect(await pending(workspace)).toEqual([`Launch: armed at ${FAR_AHEAD}`])

  const knock = async (headers: Record<string, string>, body?: string) =>
    (await fetch(`${app.url}/api/v1/workspaces/${workspace.slug}/mcp`, { method: 'POST', headers, body })).status
  expect(await knock({})).toBe(401)
  expect(await knock({ authorization: `Bearer ${token}` }, '[{}, {}]')).toBe(422)
  expect(await knock({ authorization: `Bearer ${ADMIN.token}`, origin: 'https://example.com' })).toBe(403)
})

test('a client of the stateless protocol revision is served too', async ({ workspace }) => {
  const { client, use } = await mcpOf(workspace, ADMIN.token, { versionNegotiation: { mode: 'auto' } })
  expect(client.getNegotiatedProtocolVersion()! >= '2026').toBe(true)
  expect(await use('list_deployments')).toMatchObject({ total: 0 })
})
