import { expect, test } from 'vitest'
import { listDocuments } from '@/lib/content/documents/list-documents'
import { deleteRelease } from '@/lib/publishing/releases/delete-release'
import { publishRelease } from '@/lib/publishing/releases/publish-release'
import { scheduleRelease } from '@/lib/publishing/releases/schedule-release'
import { comparisonOf } from '@/lib/publishing/schedules/situation'
import { changesOn, notingHooks } from '@/test/changes'
import { HOUR, runtimeOn } from '@/test/desk'
import { releasesOn } from '@/test/releases'
import { seen, useDesk } from '@/test/rules'
import { last, sweepDue } from '@/test/sweep'
import { correctLive } from './correct-live'
import { mergeDocument, previewMerge } from './merge-document'
import { saveDocument } from './save-document'
import { unpublishDocument } from './unpublish-document'

const desk = useDesk()
const releases = releasesOn(desk)
const changes = changesOn(desk)
const { write, merge, liveBody, stateOf } = releases

const DAY = 24 * HOUR
const TEXT = 'Welcome to our shopp.\n\nEverything is at its usual price.\n\nWe close at six.'
const livePage = () => changes.livePage({ locales: { en: { title: 'Shop', body: TEXT } } })
const swap = (from: string, to: string) => (body: string) => body.replace(from, to)

async function fixTypo(page: { id: string }) {
  const { liveVersionId } = await desk.reload(page)
  const locales = { en: { title: 'Shop', body: (await liveBody(page))!.replace('shopp', 'shop') } }
  return correctLive(desk.editor, { documentId: page.id, expectedLiveVersionId: liveVersionId!, locales })
}

async function sweepAfter(ms: number) {
  await desk.pass(ms + 1000)
  return sweepDue(desk.runtime)
}

/** A live page with a sale that starts in a day, changes a day later and ends the day after. */
async function sale() {
  const page = await livePage()
  const steps = [swap('at its usual price', '10% off'), swap('10%', '30%'), swap('30% off', 'at its usual price')]
  const made = []
  for (const [index, step] of steps.entries()) {
    const release = await releases.create(`Step ${index + 1}`)
    await write(page, release, step)
    made.push(await releases.schedule(release, (index + 1) * DAY))
  }
  return { page, start: made[0]!, change: made[1]!, end: made[2]!, all: made }
}

test('a save in a release starts from what will be live before it, and leaves the draft alone', async () => {
  const { page, all } = await sale()
  expect(await releases.timeline(page)).toMatchObject([
    { role: 'live', versionId: page.versionId },
    ...all.map(({ id, publishAt }) => ({
      role: 'release',
      releaseId: id,
      publishAt,
      baseChanged: false,
      state: 'armed',
    })),
  ])
  expect(await desk.reload(page)).toMatchObject({ versionId: page.versionId, saveSuspends: false })
  await sweepAfter(DAY)
  expect(await desk.reload(page)).toMatchObject({
    status: 'published',
    locales: { en: { body: expect.stringContaining('10% off') } },
  })
  expect(await Promise.all(all.map(stateOf))).toEqual(['live', 'armed', 'armed'])
})

test('a typo that is fixed before a sale survives its start, its change and its end', async () => {
  const { page, all } = await sale()
  await fixTypo(page)
  for (const release of all) {
    expect(await releases.get(release)).toMatchObject({ state: 'needs_reconfirm', ready: false })
    await merge(page, release)
    await releases.confirm(release)
  }
  for (const price of ['10% off', '30% off', 'at its usual price']) {
    await sweepAfter(DAY)
    expect(await liveBody(page)).toBe(TEXT.replace('shopp', 'shop').replace('at its usual price', price))
  }
})

test('confirming without the change is allowed and recorded, and scheduling is not', async () => {
  const { page, start } = await sale()
  await fixTypo(page)
  await desk.expectRefusal(() => releases.schedule(start), 'INVALID_TRANSITION', /Bring the change in/)
  await releases.confirm(start)
  expect(await desk.db.client.auditEvent.findFirst({ where: { action: 'release.confirmed' } })).toMatchObject({
    details: { withoutMerge: 1 },
  })
  await sweepAfter(DAY)
  expect(await liveBody(page)).toContain('shopp')
})

test.each<[string, (scene: Awaited<ReturnType<typeof sale>>) => Promise<unknown>]>([
  ['edited', ({ page, start }) => write(page, start, swap('six', 'seven'))],
  ['cancelled', ({ start }) => releases.cancel(start)],
  ['deleted', ({ start }) => deleteRelease(desk.editor, { releaseId: start.id })],
  ['moved past it', ({ start }) => releases.schedule(start, 2.5 * DAY)],
])('a version needs re-confirmation when the one before it is %s', async (_, act) => {
  const scene = await sale()
  await act(scene)
  expect(await releases.items(scene.change)).toMatchObject([
    { problems: expect.arrayContaining([expect.objectContaining({ code: 'base_changed' })]) },
  ])
  await sweepAfter(2 * DAY)
  expect([await stateOf(scene.change), await liveBody(scene.page)]).toEqual(['needs_reconfirm', TEXT])
})

test('behind a release that is only held, a later one stays armed, and the commit suspends it', async () => {
  const { page, start, change, end } = await sale()
  await releases.pin(start, await desk.draft())
  expect(await releases.get(change)).toMatchObject({ state: 'armed', ready: true })
  expect(await releases.items(change)).toMatchObject([{ problems: [{ code: 'earlier_held', blocks: false }] }])
  await sweepAfter(2 * DAY)
  expect([await stateOf(change), await stateOf(end), await liveBody(page)]).toEqual(['needs_reconfirm', 'armed', TEXT])
  expect(await releases.items(change)).toMatchObject([{ previousVersionId: page.versionId }])

  await releases.confirm(start)
  await releases.confirm(change)
  await sweepDue(desk.runtime)
  expect(await liveBody(page)).toContain('30% off')
})

test('changes that are all overdue go out in order in one transaction, so a page whose end has passed is never seen', async () => {
  const page = await desk.draft()
  const release = await releases.schedule(await releases.create('Offer', page))
  await changes.takeDown(page, await desk.fromNow(2 * HOUR))
  await sweepAfter(DAY)
  expect([await stateOf(release), await liveBody(page)]).toEqual(['live', null])
  expect(await desk.db.client.$queryRaw`SELECT DISTINCT xmin::text FROM deployment_pages`).toHaveLength(1)
})

test('a release that was held past its page’s takedown says so', async () => {
  const page = await desk.draft()
  const release = await releases.schedule(await releases.create('Offer', page))
  await changes.takeDown(page, await desk.fromNow(2 * HOUR))
  await desk.edit(page)
  await sweepAfter(DAY)
  expect(await releases.get(release)).toMatchObject({
    suspension: { reason: expect.stringMatching(/due to be unpublished/) },
  })
})

test.each(['a release', 'its own schedule'])(
  'a page that %s has failed to publish does not go up after the release that takes it down',
  async (by) => {
    const page = await desk.draft()
    if (by === 'a release') await releases.schedule(await releases.create('Offer', page))
    else await desk.schedule(page)
    const end = await releases.create('Offer ends')
    await releases.takeDown(end, page)
    await releases.schedule(end, 2 * HOUR)
    const { hooks, stopped } = notingHooks()
    stopped.add(page.path)
    await desk.pass(DAY)
    await sweepDue(desk.configured({ hooks }))
    await sweepAfter(HOUR)
    expect([await stateOf(end), await liveBody(page)]).toEqual(['live', null])
    expect((await releases.timeline(page))[0]).toMatchObject({ state: 'needs_reconfirm' })
  },
)

test('a version that follows a held takedown is warned of, since its commit would suspend it', async () => {
  const page = await livePage()
  const [away, back] = [await releases.create('Away'), await releases.create('Back')]
  await releases.takeDown(away, page)
  await releases.schedule(away)
  await releases.pin(back, page)
  await releases.schedule(back, 2 * HOUR)
  await releases.pin(away, await desk.draft())
  expect(await releases.items(back)).toMatchObject([{ problems: [{ code: 'earlier_held' }] }])
})

test('the cohort limit keeps the order of a page’s changes at one instant', async () => {
  const [other, page] = [await desk.draft(), await livePage()]
  const [first, second] = [await releases.create('First'), await releases.create('Second', other)]
  await write(page, first, swap('six', 'seven'))
  await write(page, second, swap('seven', 'eight'))
  await releases.schedule(second, (await releases.schedule(first)).publishAt!)
  await desk.sweepLater(runtimeOn(desk.db, { env: { PRESSTIME_COHORT_LIMIT: '1' } }))
  expect(await liveBody(page)).toContain('eight')
})

test('unpublishing by hand suspends a release that would bring the page back', async () => {
  const { page, start } = await sale()
  await unpublishDocument(desk.editor, { documentId: page.id })
  await sweepAfter(DAY)
  expect([await stateOf(start), await liveBody(page)]).toEqual(['needs_reconfirm', null])
  expect(await releases.items(start)).toMatchObject([{ change: 'added', previousVersionId: null }])
})

test('text that was undone does not go live again in a version that was written on it', async () => {
  const page = await livePage()
  await desk.publish(await write(page, undefined, swap('six', 'a secret hour')))
  const mistake = await last(desk)
  await desk.schedule(await write(page, undefined, swap('shopp', 'shop')))
  await changes.undo(mistake)

  const schedule = await desk.scheduleOf(page)
  expect(schedule).toMatchObject({ state: 'needs_reconfirm', baseChanged: true })
  expect(comparisonOf(schedule)).toEqual({ fromVersionId: page.versionId, toVersionId: schedule.versionId })
  await desk.confirm(await merge(page))
  await desk.sweepLater()
  expect(await liveBody(page)).toBe(TEXT.replace('shopp', 'shop'))
})

test('an edit of a version that was undone is meant to bring it back', async () => {
  const page = await livePage()
  await desk.publish(await write(page, undefined, swap('six', 'sevn')))
  await changes.undo(await last(desk))
  expect(await write(page, undefined, swap('sevn', 'seven'))).toMatchObject({ correction: null })
})

test('a draft that was undone does not erase a later fix unseen by joining a release', async () => {
  const page = await livePage()
  const undone = await desk.publish(await write(page, undefined, swap('six', 'seven')))
  await changes.undo(await last(desk))
  await fixTypo(page)
  const release = await releases.create('Again', undone)
  await desk.expectRefusal(() => releases.publish(release), 'INVALID_TRANSITION', /Bring the change in/)
  expect((await merge(page, release)).locales.en!.body).toBe(TEXT.replace('six', 'seven').replace('shopp', 'shop'))
})

test('an edit in the later of two releases that pin one draft is written over the earlier', async () => {
  const draft = await write(await livePage(), undefined, swap('six', 'seven'))
  const [, second] = [await releases.create('2.0', draft), await releases.create('2.1', draft)]
  await write(draft, second, swap('seven', 'eight'))
  expect(await releases.items(second)).toMatchObject([{ problems: [] }])
})

test('text that a person kept from a deleted release stays through the merge of a later fix', async () => {
  const { page, start, change } = await sale()
  await deleteRelease(desk.editor, { releaseId: start.id })
  await releases.confirm(change)
  await fixTypo(page)
  expect((await merge(page, change)).locales.en!.body).toMatch(/our shop\.[^]*30% off/)
})

test('a merge that names no version gives a draft the live page’s fix, and not a release’s text', async () => {
  const { page } = await sale()
  await write(page, undefined, swap('six', 'seven'))
  await fixTypo(page)
  expect((await merge(page)).locales.en!.body).toBe(TEXT.replace('six', 'seven').replace('shopp', 'shop'))
})

test('two releases with no dates share a page, and the later cannot carry the earlier one’s text out first', async () => {
  const page = await livePage()
  const [first, second] = [await releases.create('2.0'), await releases.create('2.1')]
  await write(page, first, swap('six', 'seven'))
  await write(page, second, swap('Welcome', 'Come'))
  await desk.expectRefusal(() => releases.publish(second), 'INVALID_TRANSITION', /another version/)

  await write(page, first, swap('usual', 'new'))
  expect(await releases.get(second)).toMatchObject({ state: 'planning', ready: false })
  await merge(page, second)
  await releases.publish(first)
  await releases.publish(second)
  expect(await liveBody(page)).toBe(TEXT.replace('six', 'seven').replace('Welcome', 'Come').replace('usual', 'new'))
})

test('a release that is dated out of turn is suspended, and its merge takes the other one’s text out', async () => {
  const page = await livePage()
  const [first, second] = [await releases.create('2.0'), await releases.create('2.1')]
  await write(page, first, swap('six', 'seven'))
  await write(page, second, swap('Welcome', 'Come'))
  const time = { publishAt: await desk.fromNow(HOUR), evenIfBaseChanged: true }
  expect(await scheduleRelease(desk.editor, { ...(await releases.shown(second)), ...time })).toMatchObject({
    state: 'needs_reconfirm',
  })
  expect((await merge(page, second)).locales.en!.body).toBe(TEXT.replace('Welcome', 'Come'))
})

test('a release is not offered for publishing now until the one that it was written over is out', async () => {
  const page = await livePage()
  const [first, second] = [await releases.create('2.0'), await releases.create('2.1')]
  await write(page, first, swap('six', 'seven'))
  await write(page, second, swap('Welcome', 'Come'))
  expect((await releases.get(first)).actions.publish).toEqual({})
  expect((await releases.get(second)).actions.publish?.unavailable).toContain('written over “2.0”')
  await desk.expectRefusal(async () => publishRelease(desk.editor, await releases.shown(second)), 'INVALID_TRANSITION')

  await publishRelease(desk.editor, await releases.shown(first))
  expect((await releases.get(second)).actions.publish).toEqual({})
})

test('drafts that continue each other need no merge, in whichever order they join their releases', async () => {
  const older = await write(await livePage(), undefined, swap('six', 'seven'))
  const newer = await write(older, undefined, swap('seven', 'eight'))
  const [first, second] = [await releases.create('First'), await releases.create('Second', newer)]
  await releases.pin(first, older)
  await releases.schedule(first)
  await releases.schedule(second, 2 * HOUR)
  await sweepAfter(DAY)
  expect(await liveBody(older)).toContain('eight')
})

test('a page’s own schedule does not go over a release unseen', async () => {
  const { page, end } = await sale()
  const draft = await write(page, undefined, swap('six', 'seven'))
  const publishAt = await desk.fromNow(1.5 * DAY)
  const schedule = await desk.schedule(draft, publishAt)
  expect(schedule).toMatchObject({ state: 'needs_reconfirm', baseChanged: true })
  expect(await desk.schedule(draft, publishAt), 'the same call again').toMatchObject({ state: 'needs_reconfirm' })
  expect((await merge(page)).locales.en!.body).toMatch(/10% off[^]*seven/)
  expect(await desk.confirm(await desk.reload(page))).toMatchObject({ state: 'armed', baseChanged: false })
  expect(await stateOf(end)).toBe('armed')
})

test('a release that goes live under a draft leaves it current, and behind', async () => {
  const { page } = await sale()
  const draft = await write(page, undefined, swap('six', 'seven'))
  await sweepAfter(DAY)
  const { versionId, liveVersionId, correction } = await desk.reload(page)
  expect([versionId, correction]).toEqual([
    draft.versionId,
    { fromVersionId: page.versionId, toVersionId: liveVersionId },
  ])
})

test('a version that was saved over a pinned draft replaces that draft as it goes live', async () => {
  const page = await desk.draft()
  const release = await releases.create('New', page)
  const locales = { en: { title: 'Renamed', body: 'Text.' } }
  const { versionId } = await saveDocument(desk.editor, { ...seen(page), release: release.id, locales })
  expect((await releases.timeline(page)).map(({ role }) => role)).toEqual(['release'])
  await releases.publish(release)
  expect((await listDocuments(desk.editor, { q: 'renamed' })).items).toMatchObject([{ versionId, status: 'published' }])
})

test('a kept version takes a fix by itself, without the draft', async () => {
  const page = await livePage()
  await desk.schedule(await write(page, undefined, swap('six', 'seven')))
  const kept = await changes.keep(await write(page, undefined, swap('Welcome', 'Unfinished')))
  await fixTypo(page)
  await desk.confirm(await mergeDocument(desk.editor, { documentId: page.id, expectedVersionId: kept.versionId }))
  await desk.sweepLater()
  expect(await liveBody(page)).toBe(TEXT.replace('shopp', 'shop').replace('six', 'seven'))
  expect((await desk.reload(page)).locales.en!.body).toContain('Unfinished')
})

test('a fix that is typed in by hand is recognised', async () => {
  const { page, start } = await sale()
  await write(page, undefined, swap('six', 'seven'))
  expect((await fixTypo(page)).correction).not.toBeNull()
  expect((await write(page, undefined, swap('shopp', 'shop'))).correction).toBeNull()
  await write(page, start, swap('shopp', 'shop'))
  expect(await releases.get(start)).toMatchObject({ ready: true })
})

test('an overlap is refused with both sides, until a person chooses', async () => {
  const page = await livePage()
  const draft = await write(page, undefined, swap('shopp', 'store'))
  const { liveVersionId } = await fixTypo(page)
  await desk.expectNoChange(() =>
    expect(merge(page)).rejects.toMatchObject({
      code: 'CONFLICT',
      details: { conflicts: [{ field: 'body', ours: expect.stringContaining('store') }] },
    }),
  )
  const choose = (previousVersionId: string) =>
    mergeDocument(desk.editor, { ...seen(draft), previousVersionId, choices: ['theirs'] })
  await desk.expectRefusal(() => choose(page.versionId), 'STALE_VERSION')
  expect(await choose(liveVersionId!)).toMatchObject({
    correction: null,
    locales: { en: { body: TEXT.replace('shopp', 'shop') } },
  })
})

test('a clean merge keeps the review that both texts had, if its author may approve', async () => {
  const { page, start, change } = await sale()
  for (const release of [start, change]) await desk.move(await releases.read(page, release), 'approved')
  await fixTypo(page)
  expect([await merge(page, start), await merge(page, change, desk.writer)]).toMatchObject([
    { status: 'approved' },
    { status: 'draft' },
  ])
})

test('a merge does not approve an archived draft', async () => {
  const page = await livePage()
  const draft = await write(page, undefined, swap('six', 'seven'))
  await fixTypo(page)
  await desk.move(draft, 'archived')
  expect(await merge(page)).toMatchObject({ status: 'draft' })
})

test('a merge’s preview shows no pending version to someone who may only read', async () => {
  const { page } = await sale()
  const draft = await write(page, undefined, swap('six', 'seven'))
  await desk.expectRefusal(() => previewMerge(desk.viewer, seen(draft)), 'FORBIDDEN')
})

test('of two saves in a release from one version, the second is refused', async () => {
  const { page, start } = await sale()
  const shown = await releases.read(page, start)
  await write(page, start, 'First.')
  const second = { ...seen(shown), release: start.id, byline: 'Second' }
  await desk.expectRefusal(() => saveDocument(desk.writer, second), 'STALE_VERSION', /Step 1/)
})
