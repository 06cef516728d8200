import { describe, expect, test } from 'vitest'
import { getVersion } from '@/lib/content/documents/versions'
import { updateCollection } from '@/lib/editing/collections/update-collection'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { saveDocument } from '@/lib/editing/documents/save-document'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import { listAudit } from '@/lib/identity/audit/list-audit'
import { getDeployment } from '@/lib/publishing/deployments/deployments'
import { retryDeployment } from '@/lib/publishing/deployments/retry'
import { revertDeployment } from '@/lib/publishing/deployments/revert'
import { pauseWorkspace } from '@/lib/publishing/schedules/pause-workspace'
import { resumeWorkspace } from '@/lib/publishing/schedules/resume-workspace'
import { changesOn, notingHooks } from '@/test/changes'
import { hasServer } from '@/test/database'
import { HOUR, MINUTE, runtimeOn } from '@/test/desk'
import { closeGate } from '@/test/gate'
import { releasesOn } from '@/test/releases'
import { readInPairs, seen, useDesk } from '@/test/rules'
import { sweepDue } from '@/test/sweep'
import { addReleaseItems } from './add-items'
import { confirmRelease } from './confirm-release'
import { deleteRelease } from './delete-release'
import { listReleaseItems } from './list-release-items'
import { listReleases } from './list-releases'
import { removeReleaseItem } from './remove-item'
import { scheduleRelease } from './schedule-release'

const desk = useDesk()
const releases = releasesOn(desk)
const { livePage, liveId, wantApprover } = changesOn(desk)
const sweepLater = (runtime = desk.runtime) => desk.sweepLater(runtime)

/** A release that adds a page, updates one and takes one down, armed for an hour from now beside an unrelated page. */
async function launch() {
  const [added, updated, removed] = [await desk.draft(), await desk.edit(await livePage()), await livePage()]
  const release = await releases.create('Launch', added, updated)
  await releases.takeDown(release, removed)
  const publishAt = await desk.fromNow(HOUR)
  const bystander = await desk.draft()
  await desk.schedule(bystander, publishAt)
  const site = () => Promise.all([added, updated, removed].map(liveId))
  return {
    ...{ added, updated, removed, bystander, site, before: await site() },
    after: [added.versionId, updated.versionId, null],
    release: await releases.schedule(release, publishAt),
  }
}

type Launch = Awaited<ReturnType<typeof launch>>

test('a release goes out with its slot, in a deployment of its own, and is undone without the rest of the slot', async () => {
  const { release, bystander, site, before, after } = await launch()
  expect(release).toMatchObject({ state: 'armed', itemCount: 3, removals: 1, ready: true, overdue: false })
  expect((await releases.items(release)).map(({ change }) => change)).toEqual(['added', 'updated', 'removed'])
  expect(await sweepLater()).toMatchObject({ published: 4 })
  expect(await site()).toEqual(after)

  const live = await releases.get(release)
  expect(live).toMatchObject({ state: 'live', itemCount: 3, removals: 1, actions: {} })
  expect((await releases.items(release)).map(({ change }) => change)).toEqual(['added', 'updated', 'removed'])
  const transactions = await desk.db.client
    .$queryRaw`SELECT DISTINCT xmin::text FROM deployment_pages WHERE deployment_id IN (
    SELECT deployment_id FROM deployment_pages WHERE document_id = ${bystander.id}::uuid UNION SELECT ${live.deploymentId}::uuid)`
  expect(transactions).toHaveLength(1)
  expect(await desk.db.client.auditEvent.count({ where: { action: 'release.live' } })).toBe(1)
  await desk.expectRefusal(() => releases.schedule(release), 'INVALID_TRANSITION', /has gone out/)

  await revertDeployment(desk.editor, { deploymentId: live.deploymentId! })
  expect([await site(), await liveId(bystander)]).toEqual([before, bystander.versionId])
  expect(await releases.get(release)).toMatchObject({ undone: true })
})

test.each<[string, (launch: Launch) => Promise<unknown>, RegExp]>([
  ['an edit of a draft', ({ added }) => desk.edit(added), /edited/],
  ['a save in it', ({ added, release }) => releases.write(added, release, 'Other.', desk.writer), /edited/],
  ['a deletion', ({ added }) => deleteDocument(desk.editor, { documentId: added.id }), /deleted/],
  ['archiving', ({ added }) => desk.move(added, 'archived'), /archived/],
  ['a tightened rule', () => updateCollection(desk.admin, { collection: 'news', publishFrom: 'approved' }), /rules/],
  ['a page that joins', async ({ release }) => releases.pin(release, await desk.draft()), /added/],
  [
    'a page that leaves',
    ({ added, release }) => removeReleaseItem(desk.editor, { releaseId: release.id, documentId: added.id }),
    /taken out/,
  ],
])('%s stops all of a release, which names the page', async (cause, stop, reason) => {
  const launched = await launch()
  const { release, bystander, site, before } = launched
  await stop(launched)
  await sweepLater()
  expect(await site()).toEqual(before)
  expect(await liveId(bystander)).toBe(cause === 'a tightened rule' ? null : bystander.versionId)
  expect(await releases.get(release)).toMatchObject({
    state: 'needs_reconfirm',
    overdue: false,
    suspension: { reason: expect.stringMatching(reason), title: expect.any(String) },
  })
  const stale = { releaseId: release.id, expectedFingerprint: release.fingerprint }
  await desk.expectRefusal(() => confirmRelease(desk.editor, stale), 'CONFLICT', /changed since/)
})

test('confirming takes the edit that its author saw, and no later one', async () => {
  const { release, added, site, after } = await launch()
  const edited = await desk.edit(added)
  const seenOnce = await releases.shown(release)
  const again = await desk.edit(edited)
  await desk.expectRefusal(() => confirmRelease(desk.editor, seenOnce), 'CONFLICT')
  expect((await releases.items(release))[0]).toMatchObject({
    versionId: added.versionId,
    offeredVersionId: again.versionId,
  })
  await releases.confirm(release)
  await sweepLater()
  expect(await site()).toEqual(after.with(0, again.versionId))
})

test('naming the pinned version again keeps it through an edit of the draft', async () => {
  const { release, added, site, after } = await launch()
  const edited = await desk.edit(added)
  await releases.pin(release, added)
  await releases.confirm(release)
  await desk.edit(edited)
  await sweepLater()
  expect(await site()).toEqual(after)
})

test.each(['a hook', 'the database'])(
  '%s that stops one item holds back its release, and the rest of the slot goes',
  async (by) => {
    const { release, updated, bystander, site, before, after } = await launch()
    const { hooks, stopped } = notingHooks()
    if (by === 'a hook') stopped.add(updated.path)
    else
      await desk.db.client.$executeRawUnsafe(
        `ALTER TABLE live_pages ADD CONSTRAINT no CHECK (version_id <> '${updated.versionId}')`,
      )
    try {
      await sweepLater(desk.configured({ hooks }))
    } finally {
      await desk.db.client.$executeRaw`ALTER TABLE live_pages DROP CONSTRAINT IF EXISTS no`
    }
    expect([await site(), await liveId(bystander)]).toEqual([before, bystander.versionId])
    expect(await releases.get(release)).toMatchObject({
      state: 'armed',
      overdue: true,
      lastError: expect.stringMatching(/hook|database/),
    })
    expect((await releases.items(release)).map(({ lastError }) => lastError !== null)).toEqual([false, true, false])
    await sweepLater()
    expect([await site(), await releases.stateOf(release)]).toEqual([after, 'live'])
  },
)

test('a release that failed and is then suspended has nothing to retry', async () => {
  const { release, added, updated } = await launch()
  const { hooks, stopped } = notingHooks()
  stopped.add(updated.path)
  for (let attempt = 0; attempt < 3; attempt++) await sweepLater(desk.configured({ hooks }))
  const failed = { deploymentId: (await releases.get(release)).deploymentId! }
  await desk.edit(added)
  expect(await getDeployment(desk.editor, failed)).toMatchObject({ retryAt: null })
  await desk.expectRefusal(() => retryDeployment(desk.editor, failed), 'INVALID_TRANSITION')
})

test('a release whose takedowns find no page still says that it has gone out', async () => {
  const page = await livePage()
  const release = await releases.create('Clearing up')
  await releases.takeDown(release, page)
  await releases.schedule(release)
  await unpublishDocument(desk.editor, { documentId: page.id })
  await sweepLater()
  expect(await releases.stateOf(release)).toBe('live')
  expect(await desk.db.client.auditEvent.count({ where: { action: 'release.live' } })).toBe(1)
})

test('the cohort limit never splits a release', async () => {
  const { release, site, after } = await launch()
  await sweepLater(runtimeOn(desk.db, { env: { PRESSTIME_COHORT_LIMIT: '1' } }))
  expect(await site()).toEqual(after)
  expect(await getDeployment(desk.editor, { deploymentId: (await releases.get(release)).deploymentId! })).toMatchObject(
    { pageCount: 3 },
  )
})

test('sending what is ready moves the rest to a new release, with its own version', async () => {
  const { release, added, site, after } = await launch()
  await desk.edit(added)
  const { release: ready, remainder } = await releases.split(release)
  expect([ready, remainder]).toMatchObject([
    { state: 'armed', itemCount: 2, publishAt: release.publishAt },
    { state: 'planning', itemCount: 1, name: 'Launch (the rest)' },
  ])
  expect(await releases.items(remainder!)).toMatchObject([
    { offeredVersionId: added.versionId, problems: [{ code: 'newer_draft' }] },
  ])
  await sweepLater()
  expect(await site()).toEqual(after.with(0, null))
})

test('a release with no date keeps its version when other text is saved over the draft, and says so', async () => {
  const page = await desk.draft()
  const release = await releases.create('2.0', page)
  await desk.edit(page, 'The text of 2.1.')
  expect(await releases.items(release)).toMatchObject([
    { versionId: page.versionId, problems: [{ code: 'newer_draft', blocks: false }] },
  ])
  expect(await releases.publish(release)).toMatchObject({ state: 'live' })
  expect([await liveId(page), (await desk.reload(page)).locales.en!.body]).toEqual([page.versionId, 'The text of 2.1.'])
})

test('what is not ready blocks arming until it is mended', async () => {
  const release = await releases.create('Docs')
  await desk.expectRefusal(() => releases.schedule(release), 'INVALID_TRANSITION', /no pages/)
  const saved = await releases.write(await desk.draft({ collection: 'docs' }), release, 'Written in it.', desk.writer)
  expect(await releases.get(release)).toMatchObject({
    ready: false,
    actions: { schedule: { unavailable: expect.any(String) } },
  })
  await desk.expectRefusal(() => releases.schedule(release), 'INVALID_TRANSITION', /must be approved/)
  await desk.expectRefusal(() => desk.move(saved, 'approved', desk.writer), 'FORBIDDEN')
  await desk.move(saved, 'approved')
  await releases.schedule(release)
  await desk.move(saved, 'in_review', desk.writer)
  await desk.expectRefusal(() => releases.confirm(release), 'INVALID_TRANSITION', /must be approved/)
})

test('an earlier version whose path has been taken clashes until the path is free', async () => {
  const first = await livePage({ path: 'prices' })
  await desk.publish(await saveDocument(desk.editor, { ...seen(first), path: 'old-prices' }))
  const other = await desk.draft({ path: 'prices' })
  const release = await releases.create('Back', first)
  expect(await releases.items(release)).toMatchObject([{ problems: [{ code: 'path_clash', blocks: true }] }])
  await deleteDocument(desk.editor, { documentId: other.id })
  await releases.publish(release)
  expect(await liveId(first)).toBe(first.versionId)
  await desk.expectRefusal(() => desk.draft({ path: 'prices' }), 'CONFLICT')
})

test('past its deadline a release needs re-confirmation in place of going late', async () => {
  const { release, site, before, after } = await launch()
  const [publishAt, notAfter] = [await desk.fromNow(MINUTE), await desk.fromNow(2 * MINUTE)]
  await scheduleRelease(desk.editor, { ...(await releases.shown(release)), publishAt, notAfter })
  await sweepLater()
  expect([await site(), await releases.get(release)]).toMatchObject([
    before,
    { suspension: { reason: expect.stringMatching(/deadline/), title: null } },
  ])
  await releases.confirm(release)
  await sweepDue(desk.runtime)
  expect(await site()).toEqual(after)
})

test('a pause holds a release, and resuming after its time asks for re-confirmation', async () => {
  const { release, site, before } = await launch()
  await pauseWorkspace(desk.editor)
  await sweepLater()
  expect(await releases.get(release)).toMatchObject({ paused: true, overdue: false })
  expect(await resumeWorkspace(desk.editor)).toMatchObject({ suspended: 2 })
  await sweepDue(desk.runtime)
  expect([await site(), await releases.stateOf(release)]).toEqual([before, 'needs_reconfirm'])
})

test('resuming leaves a suspended release with the reason that it had', async () => {
  const { release, added } = await launch()
  await deleteDocument(desk.editor, { documentId: added.id })
  await pauseWorkspace(desk.editor)
  await sweepLater()
  expect(await resumeWorkspace(desk.editor)).toMatchObject({ suspended: 1 })
  expect((await releases.get(release)).suspension?.reason).toMatch(/deleted/)
})

test('cancelling keeps the items, and deleting keeps their versions', async () => {
  const { release, added, site, before } = await launch()
  expect(await releases.cancel(release)).toMatchObject({ state: 'planning', publishAt: null, itemCount: 3 })
  await sweepLater()
  const { versionId } = await releases.write(added, release, 'Only here.')
  await deleteRelease(desk.editor, { releaseId: release.id })
  expect(await site()).toEqual(before)
  expect(await getVersion(desk.editor, { documentId: added.id, versionId })).toMatchObject({ purpose: 'release' })
})

test('publishing now asks the hook first, and one objection changes nothing', async () => {
  const { release, updated, site, after } = await launch()
  const { hooks, stopped, after: told } = notingHooks()
  stopped.add(updated.path)
  await desk.expectRefusal(
    () => releases.publish(release, desk.configured({ hooks })),
    'INVALID_TRANSITION',
    /Not this one/,
  )
  stopped.clear()
  await releases.publish(release, desk.configured({ hooks }))
  expect([await site(), told.length]).toEqual([after, 3])
})

test('many pages join by their set, and each that does not is given a reason', async () => {
  const [one, two] = await desk.drafts(2, { set: 'Spring' })
  await desk.publish(two!)
  const release = await releases.create('Spring')
  const add = () => addReleaseItems(desk.editor, { releaseId: release.id, set: 'Spring' })
  expect(await add()).toMatchObject({
    added: 1,
    skipped: 1,
    reasons: [{ documentId: two!.id, reason: 'It has no unpublished changes.' }],
  })
  await desk.edit(one!)
  expect(await add()).toMatchObject({ added: 0, skipped: 2 })
  await desk.drafts(4, { set: 'Spring' }).then(add)
  expect(
    await readInPairs((paging) => listReleaseItems(desk.editor, { releaseId: release.id, ...paging })),
  ).toHaveLength(5)
})

test('acting on a release takes the right to publish all of it, and a writer sees no time', async () => {
  const [news, docs] = [await desk.draft(), await desk.move(await desk.draft({ collection: 'docs' }), 'approved')]
  const release = await releases.schedule(await releases.create('Both', news, docs))
  const newsdesk = await desk.member(
    'Newsdesk',
    ['read', 'update', 'changeStatus', 'publish'].map((verb) => `collections.news.${verb}`),
  )
  await desk.edit(docs)

  expect(await releases.get(release, newsdesk)).toMatchObject({
    itemCount: 1,
    hasMore: true,
    publishAt: release.publishAt,
    suspension: { title: null },
  })
  expect(await releases.items(release, newsdesk)).toMatchObject([{ documentId: news.id }])
  for (const act of [releases.confirm, releases.publish, releases.split, releases.cancel]) {
    await desk.expectRefusal(() => act(release, newsdesk), 'FORBIDDEN')
  }

  const toWriter = [
    await releases.get(release, desk.writer),
    await releases.timeline(news, desk.writer),
    await desk.reload(news, desk.writer),
  ]
  expect(toWriter[0]).toMatchObject({ name: 'Both', publishAt: null })
  expect(JSON.stringify(toWriter)).not.toContain(release.publishAt)
  expect((await listReleases(desk.writer, { publishAt: release.publishAt! })).total).toBe(0)
  await desk.expectRefusal(() => releases.get(release, desk.viewer), 'NOT_FOUND')
  expect(await releases.timeline(news, desk.viewer)).toMatchObject([{ role: 'draft' }])
})

test('the audit log keeps the time of a release that has lost its last page from a writer', async () => {
  const page = await desk.draft()
  const release = await releases.schedule(await releases.create('Alone', page))
  await removeReleaseItem(desk.editor, { releaseId: release.id, documentId: page.id })
  await releases.cancel(release)
  const writer = await desk.member('Auditing writer', [
    'collections.news.read',
    'collections.news.update',
    'audit.read',
  ])
  expect(JSON.stringify(await listAudit(writer, {}))).not.toContain(release.publishAt)
})

describe('a second approver', () => {
  test('that one collection wants approves all of a release at once, and never its asker', async () => {
    const [news, docs] = [await desk.draft(), await desk.move(await desk.draft({ collection: 'docs' }), 'approved')]
    const release = await releases.schedule(await releases.create('Both', news, docs))
    await wantApprover(true, 'docs')
    await sweepLater()
    expect([await liveId(news), await releases.get(release)]).toMatchObject([
      null,
      { state: 'needs_approval', accepts: 'nothing' },
    ])
    await desk.expectRefusal(() => releases.confirm(release), 'FORBIDDEN')
    expect(await releases.confirm(release, desk.admin)).toMatchObject({ state: 'armed' })
    await sweepDue(desk.runtime)
    expect(await releases.stateOf(release)).toBe('live')
  })

  test('on a desk of two accepts only the other’s text, and then the time', async () => {
    await wantApprover()
    const [one, two] = await desk.drafts(2)
    const release = await releases.schedule(await releases.create('Two', one!, two!))
    await releases.write(two!, release, 'The admin’s text.', desk.admin)
    await releases.confirm(release, desk.admin)
    expect(await releases.get(release)).toMatchObject({ accepts: 'text' })
    expect(await releases.confirm(release)).toMatchObject({ state: 'needs_approval', accepts: 'nothing' })
    expect(await releases.confirm(release, desk.admin)).toMatchObject({ state: 'needs_approval', accepts: 'nothing' })
    expect(await releases.get(release)).toMatchObject({ accepts: 'time' })
    expect(await releases.confirm(release)).toMatchObject({ state: 'armed' })
  })
})

describe.skipIf(!hasServer)('at the same moment', () => {
  test('a page that joins as its release is written is refused, and the release is whole', async () => {
    const { release, site, after } = await launch()
    const late = await desk.draft()
    const gate = await closeGate(desk.url, 'writing')
    const sweeping = sweepLater()
    await gate.reached()
    const joining = releases.pin(release, late).catch((error: unknown) => error)
    await gate.open()
    await sweeping
    expect([await joining, await site()]).toMatchObject([{ code: 'INVALID_TRANSITION' }, after])
  })

  test('an edit that races a confirmation leaves the release suspended', async () => {
    const { release, added } = await launch()
    const edited = await desk.edit(added)
    const shown = await releases.shown(release)
    await Promise.allSettled([confirmRelease(desk.editor, shown), desk.edit(edited)])
    expect(await releases.stateOf(release)).toBe('needs_reconfirm')
  })
})
