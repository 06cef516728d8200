import { describe, expect, test } from 'vitest'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { saveDocument } from '@/lib/editing/documents/save-document'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import { cancelSchedule } from '@/lib/publishing/schedules/cancel-schedule'
import { changesOn, notingHooks } from '@/test/changes'
import { hasServer } from '@/test/database'
import { HOUR, MINUTE } from '@/test/desk'
import { seen, useDesk } from '@/test/rules'
import { arm, history, last, LONG_AGO, sweepDue } from '@/test/sweep'
import { approveRevert, cancelRevert } from './approve-revert'
import { getDeployment } from './deployments'
import { revertDeployment } from './revert'

const desk = useDesk()
const changes = changesOn(desk)
const { approve, cancellations, correct, liveId, livePage, states, takeDown, undo, wantApprover } = changes

const site = () => desk.db.client.livePage.findMany({ orderBy: { documentId: 'asc' } })
const preview = ({ id }: { id: string }, by = desk.editor) => revertDeployment(by, { deploymentId: id, dryRun: true })

/** One deployment that renames a page, adds one to Docs and takes one down. */
async function launch() {
  const [first, removed] = await arm(desk, 2, LONG_AGO)
  await sweepDue(desk.runtime)
  await correct(removed!)
  const before = await site()
  const updated = await saveDocument(desk.editor, { ...seen(first!), path: 'renamed' })
  const added = await desk.move(await desk.draft({ collection: 'docs' }), 'approved')
  const { publishAt } = await takeDown(removed!)
  for (const page of [updated, added]) await desk.schedule(page, publishAt)
  await desk.sweepLater()
  return { before, after: await site(), deployment: await last(desk), updated, added, removed: removed! }
}

test('an update, a new page and a takedown each return to exactly what was live, and that can be undone', async () => {
  const { before, after, deployment, updated, added } = await launch()
  await desk.expectNoChange(async () => {
    expect((await preview(deployment)).items.map(({ outcome }) => outcome)).toEqual(['restored', 'restored', 'removed'])
  })
  const undone = await undo(deployment)
  expect(await site()).toEqual(before)
  expect(undone).toMatchObject({
    status: 'live',
    pageCount: 3,
    revertsId: deployment.id,
    initiator: { name: 'Editor' },
  })
  expect((await history(desk)).slice(-2)).toMatchObject([{ revertedById: undone.id }, { id: undone.id }])
  for (const page of [updated, added]) {
    expect(await desk.reload(page)).toMatchObject({ versionId: page.versionId, status: 'draft' })
  }

  await undo(undone)
  expect(await site()).toEqual(after)
})

test('a page whose first publication was undone is dated afresh', async () => {
  const [page] = await arm(desk, 1, LONG_AGO)
  await sweepDue(desk.runtime)
  expect(await undo(await last(desk))).toMatchObject({ badge: 'Removal' })
  expect((await desk.publish(page!)).publishedAt).not.toBe(LONG_AGO)
})

test('pages that have changed since are left alone and named, and one with a newer draft goes back', async () => {
  const pages = await arm(desk, 5, LONG_AGO)
  await sweepDue(desk.runtime)
  const deployment = await last(desk)
  const fixed = await correct(pages[0]!)
  await unpublishDocument(desk.editor, { documentId: pages[1]!.id })
  await deleteDocument(desk.editor, { documentId: pages[2]!.id })
  await desk.publish(await desk.edit(pages[3]!))
  const draft = await desk.edit(pages[4]!)

  expect((await undo(deployment)).items.map(({ title, outcome, reason = outcome }) => `${title}: ${reason}`)).toEqual([
    'Page 1: Another version has gone live since.',
    'Page 2: It is already as it was before.',
    'Page 3: It has been deleted.',
    'Page 4: Another version has gone live since.',
    'Page 5: removed',
  ])
  expect([await liveId(fixed), (await desk.reload(draft)).versionId]).toEqual([fixed.versionId, draft.versionId])
  await desk.expectRefusal(() => undo(deployment), 'INVALID_TRANSITION', /None of its pages/)
})

test('nothing is put back over another document’s path, out of the archive, or past its takedown', async () => {
  const { deployment, removed } = await launch()
  await desk.draft({ path: 'page-1' })
  await desk.move(await desk.reload(removed), 'archived')
  const reasons = async (of = deployment) => (await preview(of)).items.map(({ reason }) => reason)
  expect(await reasons()).toEqual([
    expect.stringMatching(/taken the path/),
    expect.stringMatching(/archived/),
    undefined,
  ])

  const page = await livePage()
  await unpublishDocument(desk.editor, { documentId: page.id })
  await desk.schedule(await desk.edit(page), await desk.fromNow(MINUTE))
  await takeDown(page)
  await desk.pass(2 * HOUR)
  expect(await reasons(await last(desk))).toEqual(['It is due to be unpublished.'])
})

test('a schedule that would bring the change back is suspended, or cancelled with its page', async () => {
  const { deployment, updated, added, removed } = await launch()
  await desk.schedule(await desk.edit(updated))
  await takeDown(updated, await desk.fromNow(2 * HOUR))
  await takeDown(added)
  await desk.schedule(await desk.reload(removed))
  expect((await undo(deployment)).items.map(({ schedule }) => schedule)).toEqual([
    'suspended',
    'cancelled',
    'cancelled',
  ])
  expect(await states(updated)).toEqual({ publish: 'needs_reconfirm', unpublish: 'armed' })
  expect([await cancellations(added), await cancellations(removed)]).toEqual([
    ['unpublish unpublished'],
    ['publish restored'],
  ])
})

test('it needs the right to publish every page, and what was previewed', async () => {
  const { deployment, updated } = await launch()
  const newsOnly = await desk.member('News', ['collections.news.changeStatus', 'collections.news.publish'])
  for (const by of [desk.writer, newsOnly]) {
    await desk.expectRefusal(() => preview(deployment, by), 'FORBIDDEN')
    await desk.expectRefusal(() => undo(deployment, by), 'FORBIDDEN')
  }
  const actionsFor = async (by: typeof newsOnly) => (await getDeployment(by, { deploymentId: deployment.id })).actions
  expect(await Promise.all([desk.editor, newsOnly, desk.writer].map(actionsFor))).toEqual([
    { revert: {} },
    { revert: { unavailable: expect.stringMatching(/may publish all of its pages/) } },
    {},
  ])
  const previewed = { deploymentId: deployment.id, expectedFingerprint: (await preview(deployment)).fingerprint }
  await correct(updated)
  await desk.expectRefusal(() => revertDeployment(desk.editor, previewed), 'STALE_VERSION')
})

test('it commits whole or not at all', async () => {
  const { deployment } = await launch()
  await desk.whileCommitFails('deployment.live', () =>
    desk.expectNoChange(() => expect(undo(deployment)).rejects.toThrow()),
  )
})

test('the hooks hear of each page, and one that they stop is named', async () => {
  const { hooks, before, after, stopped } = notingHooks()
  const { deployment, removed } = await launch()
  stopped.add(removed.path)
  const { items } = await undo(deployment, desk.configured({ hooks }))
  expect(items[1]).toMatchObject({ outcome: 'skipped', reason: expect.stringMatching(/Not this one/) })
  expect(after).toEqual(['page-1 archived to published by Editor', 'page-3 published to draft by Editor'])
  expect([before.length, await liveId(removed)]).toEqual([3, null])
})

test.skipIf(!hasServer).each([false, true])('of two undos at once only one is made (waiting: %s)', async (waits) => {
  const { deployment } = await launch()
  await wantApprover(waits)
  const outcomes = await Promise.allSettled([undo(deployment), undo(deployment, desk.admin)])
  expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected'])
  expect((await history(desk)).filter(({ revertsId }) => revertsId)).toMatchObject([{ pageCount: 3 }])
})

describe('an undo that touches a collection with a second approver', () => {
  async function requested() {
    const launched = await launch()
    await wantApprover(true, 'docs')
    return { ...launched, request: { deploymentId: (await undo(launched.deployment)).id } }
  }

  test('waits whole, is approved whole by someone else, and goes out as the same deployment', async () => {
    const { before, after, updated, request } = await requested()
    await desk.sweepLater()
    expect(await site()).toEqual(after)
    await desk.expectRefusal(() => approveRevert(desk.editor, request), 'FORBIDDEN')
    await desk.expectRefusal(() => approve(updated, desk.admin, 'correct'), 'INVALID_TRANSITION', /approved whole/)
    await desk.expectRefusal(() => undo({ id: request.deploymentId }), 'INVALID_TRANSITION', /not gone live/)
    await desk.expectRefusal(() => desk.draft({ path: 'page-1' }), 'CONFLICT')

    await approveRevert(desk.admin, request)
    await sweepDue(desk.runtime)
    expect(await site()).toEqual(before)
    expect(await last(desk)).toMatchObject({ id: request.deploymentId, status: 'live', pageCount: 3 })
  })

  test('is hidden from those who may not publish, also on the deployment that it undoes', async () => {
    const { deployment, request } = await requested()
    await desk.expectRefusal(() => getDeployment(desk.writer, request), 'NOT_FOUND')
    expect(await getDeployment(desk.writer, { deploymentId: deployment.id })).toMatchObject({ revertedById: null })
    expect(await getDeployment(desk.admin, { deploymentId: deployment.id })).toMatchObject({
      revertedById: request.deploymentId,
    })
  })

  test('offers Approve to anyone but its asker while scheduling is on, and Cancel to all who may publish it', async () => {
    const { request } = await requested()
    const off = desk.configured({ scheduledPublication: { enabled: false } }, desk.admin)
    const views = await Promise.all([desk.admin, desk.editor, off].map((by) => getDeployment(by, request)))
    expect(views.map(({ actions }) => actions)).toEqual([
      { approve: {}, cancel: {} },
      { approve: { unavailable: expect.stringMatching(/someone else/) }, cancel: {} },
      { approve: { unavailable: expect.stringMatching(/turned off/) }, cancel: {} },
    ])
  })

  test('can be turned down, and then asked for again', async () => {
    const { deployment, request } = await requested()
    expect(await cancelRevert(desk.admin, request)).toMatchObject({ status: 'superseded' })
    await desk.expectRefusal(() => approveRevert(desk.admin, request), 'INVALID_TRANSITION')
    expect(await undo(deployment)).toMatchObject({ reverted: 3 })
  })

  test('stays its asker’s own until the rule is turned off', async () => {
    const { before, added, request } = await requested()
    await cancelSchedule(desk.editor, { documentId: added.id, kind: 'correct' })
    await desk.expectRefusal(() => approveRevert(desk.editor, request), 'FORBIDDEN')
    await wantApprover(false, 'docs')
    await approveRevert(desk.editor, request)
    await sweepDue(desk.runtime)
    expect(await site()).toEqual([...before, await changes.liveRow(added)])
  })

  test('waits whole again if another of its collections gets the rule', async () => {
    const { before, after, request } = await requested()
    await approveRevert(desk.admin, request)
    await wantApprover()
    await sweepDue(desk.runtime)
    expect(await site()).toEqual(after)
    await approveRevert(desk.editor, request)
    await sweepDue(desk.runtime)
    expect(await site()).toEqual(before)
  })

  test('leaves a page that the hook stops in an undo of its own, which can be approved again', async () => {
    const { hooks, stopped } = notingHooks()
    const { before, deployment, request } = await requested()
    await approveRevert(desk.admin, request)
    stopped.add('page-1')
    await sweepDue(desk.configured({ hooks }))
    await wantApprover()
    const held = await last(desk)
    expect(held).toMatchObject({ pageCount: 1, revertsId: deployment.id, needsApproval: true })
    await approveRevert(desk.editor, { deploymentId: held.id })
    await sweepDue(desk.runtime)
    expect(await site()).toEqual(before)
  })
})
