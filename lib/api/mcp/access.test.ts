import { expect, test } from 'vitest'
import { callMcp, callTool } from '@/test/mcp'
import type { Example } from '@/test/operations/example'
import { examplesOn, prepareInput } from '@/test/operations/examples'
import { CONTENT, rolesBelow, useFixture } from '@/test/operations/fixture'

const fixture = useFixture()

type Call = Pick<Example, 'who' | 'input' | 'prepare' | 'refusal'>

const confirm = true

/** A tool that admits the same roles as an operation, with that example's input: less `dropped`, and with `added`. */
const like =
  (name: string, added = {}, ...dropped: string[]) =>
  (): Call => {
    const { input = {}, ...example } = examplesOn(fixture)[name]!
    const kept = Object.entries(input).filter(([field]) => !dropped.includes(field))
    return { ...example, input: { ...Object.fromEntries(kept), ...added } }
  }

/** Those that would only preview are confirmed. */
const TOOLS: Record<string, () => Call> = {
  describe_workspace: like('getWorkspace'),
  find_pages: like('listDocuments', {}, 'collection'),
  read_page: like('getDocument'),
  create_page: like('createDocument', { title: 'Hello', body: 'Text.' }, 'locales'),
  edit_page: like('saveDocument', { title: 'Hello', confirm }, 'locales'),
  preview_site: like('listPreviewPages'),
  preview_page: like('getPreviewPage'),
  share_page: like('createShareLink', { confirm }),
  list_share_links: like('listShareLinks'),
  revoke_share_link: like('revokeShareLink'),
  list_scheduled: like('listSchedules'),
  list_needs_attention: like('listSchedules', {}, 'state'),
  show_diff: like('getSchedule'),
  list_deployments: like('listDeployments'),
  schedule_pages_by_id: like('scheduleMany', { confirm }, 'dryRun'),
  schedule_pages_by_source_id: () => ({
    ...like('scheduleMany', { sourceIds: ['abc123'], confirm }, 'ids', 'dryRun')(),
    async prepare() {
      const { id, versionId } = await fixture.desk.draft({ sourceId: 'abc123' })
      return { expectedVersions: { [id]: versionId } }
    },
  }),
  confirm_schedules: like('confirmSelection', { confirm }),
  cancel_schedules: like('cancelSelection', { confirm }),
  list_releases: like('listReleases'),
  read_release: like('getRelease'),
  create_release: like('createRelease'),
  add_to_release: like('addReleaseItems', { confirm }),
  remove_from_release: like('removeReleaseItem', { confirm }),
  schedule_release: like('scheduleRelease', { confirm }),
  confirm_release: like('confirmRelease', { confirm }),
  cancel_release: like('cancelRelease', { confirm }),
  read_timeline: like('getTimeline'),
  show_release_diff: () => ({ ...like('removeReleaseItem')(), who: 'Writer', refusal: 'NOT_FOUND' }),
  merge_page: like('mergeDocument', { confirm }),
  schedule_takedown: like('scheduleUnpublish', { confirm }),
  correct_live_page: like('correctLive', { body: 'Put right.', confirm }, 'locales'),
  revert_deployment: like('revertDeployment', { confirm }),
  list_notices: like('listNotices'),
  mark_notices: like('markNotices', { ids: [crypto.randomUUID()] }),
}

test('the server lists the tools named here, and runs no operation by its own name', async () => {
  const [ws, { token }] = [fixture.desk.slug, fixture.callers['site administrator']]
  const { result } = await callMcp(ws, token, 'tools/list')
  expect(result.tools.map(({ name }: { name: string }) => name).sort()).toEqual(Object.keys(TOOLS).sort())
  expect(await callMcp(ws, token, 'tools/call', { name: 'listMembers', arguments: {} })).toHaveProperty('error')
})

test("the server refuses no token, a wrong one and another workspace's", async () => {
  const { desk, callers } = fixture
  const statusFor = async (token?: string) => (await callMcp(desk.slug, token, 'tools/list')).status
  expect(await statusFor()).toBe(401)
  expect(await statusFor(`${callers.Admin.token}x`)).toBe(401)
  expect(await statusFor(callers.outsider.token)).toBe(404)
})

test("a tool's input is checked, in the words of the API", async () => {
  expect(await callTool(fixture.desk.slug, fixture.callers.Admin.token, 'read_page', {})).toMatchObject({
    error: { code: 'VALIDATION', message: 'documentId: This is required.' },
  })
})

test.each(Object.keys(TOOLS))('%s admits its least role, none below it, and no other workspace', async (name) => {
  const { desk, callers, snapshot, slot, ids, otherSlug } = fixture
  const { who, refusal = 'FORBIDDEN', ...example } = TOOLS[name]!()
  const input = await prepareInput(example, callers[who].byToken)

  const before = await snapshot.digest()
  for (const role of rolesBelow(who).filter((each) => each !== 'outsider')) {
    const answer = await callTool(desk.slug, callers[role].token, name, input)
    expect(answer, role).toMatchObject(typeof refusal === 'string' ? { error: { code: refusal } } : refusal)
    expect(JSON.stringify(answer), role).not.toContain(slot)
  }
  expect(await snapshot.digest()).toEqual(before)

  const rows = await snapshot.digest(Object.values(ids))
  expect(JSON.stringify(await callTool(otherSlug, callers.outsider.token, name, input))).not.toMatch(CONTENT)
  expect(await snapshot.digest(Object.values(ids))).toEqual(rows)

  for (const role of who === 'Viewer' ? (['Viewer', 'Writer'] as const) : [who]) {
    const answer = await callTool(desk.slug, callers[role].token, name, input)
    expect(answer.error?.code, role).toBeUndefined()
    if (role !== 'Editor') expect(JSON.stringify(answer), role).not.toContain(slot)
  }
})
