import { describe, expect, test } from 'vitest'
import { updateCollection } from '@/lib/editing/collections/update-collection'
import { confirmSelection, rescheduleSelection } from '@/lib/publishing/schedules/act-on-schedules'
import { cancelSchedule } from '@/lib/publishing/schedules/cancel-schedule'
import { confirmSchedule } from '@/lib/publishing/schedules/confirm-schedule'
import { requestPublish } from '@/lib/publishing/schedules/request-publish'
import { scheduleMany } from '@/lib/publishing/schedules/schedule-many'
import { schedulePublish } from '@/lib/publishing/schedules/schedule-publish'
import { asShown } from '@/lib/publishing/schedules/situation'
import { changesOn, notingHooks } from '@/test/changes'
import { hasServer } from '@/test/database'
import { HOUR } from '@/test/desk'
import { seen, useDesk } from '@/test/rules'
import { sweepDue } from '@/test/sweep'
import { correctLive } from './correct-live'

const desk = useDesk()
const { approve, cancellations, correct, keep, liveId, livePage, states, takeDown, wantApprover } = changesOn(desk)

async function pageWithDraft() {
  const live = await livePage()
  return { live, draft: await desk.edit(live, 'A secret.') }
}

test('with no newer draft the correction is live and current, with its first date and its other locales', async () => {
  const locales = { en: { title: 'Title', body: 'Tpyo.' }, de: { title: 'Titel', body: 'Gut.' } }
  const page = await livePage({ locales })
  const fixed = await correct(page)
  expect(fixed).toMatchObject({ status: 'published', publishedAt: page.publishedAt, correction: null })
  expect(await desk.served(page)).toMatchObject({ versionId: fixed.versionId, body: 'Corrected.' })
  expect(await desk.served(page, 'de')).toMatchObject({ body: 'Gut.' })
  await desk.expectNoChange(() => correct(page))
})

test('a newer draft stays current and unseen, and its schedule waits, with the correction to review', async () => {
  const { live, draft } = await pageWithDraft()
  await desk.schedule(draft)
  const { liveVersionId, ...fixed } = await correct(live)
  expect(fixed).toMatchObject({
    versionId: draft.versionId,
    correction: { fromVersionId: live.versionId, toVersionId: liveVersionId },
  })
  await correct(live, 'Corrected again.')
  await desk.sweepLater()
  expect(await desk.served(live)).toMatchObject({ body: 'Corrected again.' })
  expect(await desk.scheduleOf(live)).toMatchObject({ state: 'needs_reconfirm', correctedFromId: live.versionId })

  await desk.confirm(draft)
  await sweepDue(desk.runtime)
  expect(await desk.reload(live)).toMatchObject({ liveVersionId: draft.versionId, correction: null })
})

test('it suspends a kept version too', async () => {
  const { live, draft } = await pageWithDraft()
  await desk.schedule(draft)
  await keep(await desk.edit(draft))
  await correct(live)
  expect(await desk.scheduleOf(live)).toMatchObject({ state: 'needs_reconfirm', kept: true, baseChanged: true })
})

test('a review that was opened before the correction cannot arm the version that would erase it', async () => {
  const { live, draft } = await pageWithDraft()
  const { publishAt } = await desk.schedule(draft)
  const shown = { ...seen(await desk.edit(draft)), expectedLiveVersionId: live.versionId }
  const { liveVersionId } = await correct(live)
  expect((await desk.scheduleOf(live)).suspension).toMatchObject({ reason: expect.stringMatching(/corrected/) })
  await desk.expectRefusal(() => confirmSchedule(desk.editor, shown), 'STALE_VERSION', /live page/)
  await desk.expectRefusal(() => schedulePublish(desk.editor, { ...shown, publishAt }), 'STALE_VERSION', /live page/)
  expect(await confirmSchedule(desk.editor, { ...shown, expectedLiveVersionId: liveVersionId })).toMatchObject({
    state: 'armed',
  })
})

test('an action on many pages does not arm a draft that may lack the correction, unless it is named', async () => {
  const { live, draft } = await pageWithDraft()
  await correct(live)
  const publishAt = await desk.fromNow(HOUR)
  const bulk = { ids: [live.id], publishAt, dryRun: false }
  const skipped = [{ reason: expect.stringMatching(/correction/) }]
  expect((await scheduleMany(desk.editor, bulk)).items).toMatchObject(skipped)
  await scheduleMany(desk.editor, { ...bulk, expectedVersions: { [live.id]: draft.versionId } })

  await correct(live, 'Corrected again.')
  const schedules = [asShown(await desk.scheduleOf(live))]
  expect(await rescheduleSelection(desk.editor, { schedules, publishAt })).toMatchObject({ changed: 0, skipped })
  expect(await confirmSelection(desk.editor, { schedules: [seen(draft)] })).toMatchObject({ changed: 0, skipped })
  expect(await confirmSelection(desk.editor, { schedules })).toMatchObject({ changed: 1 })
})

test('one that waits says so on its document, and is approved like a schedule, by its own version', async () => {
  const { live } = await pageWithDraft()
  await wantApprover()
  const { waitingCorrection } = await correct(live)
  expect(waitingCorrection).toMatchObject({ state: 'needs_approval' })
  expect((await desk.reload(live, desk.writer)).waitingCorrection).toBeNull()
  await desk.expectRefusal(() => desk.scheduleOf(live), 'NOT_FOUND', /a correction is waiting/)

  const copy = { id: live.id, versionId: waitingCorrection!.versionId! }
  await desk.expectRefusal(() => desk.confirm(copy), 'FORBIDDEN')
  expect(await desk.confirm(copy, desk.admin)).toMatchObject({ kind: 'correct', state: 'armed' })
})

test('it needs the rights to edit and to publish, a live page, and the live version in view', async () => {
  const [page, draft] = [await livePage(), await desk.draft()]
  const rights = ['read', 'changeStatus', 'publish'].map((each) => `collections.*.${each}`)
  for (const by of [desk.writer, await desk.member('Publisher', rights)]) {
    await desk.expectRefusal(() => correct(page, 'No.', by), 'FORBIDDEN')
  }
  await desk.expectRefusal(() => correct(draft), 'INVALID_TRANSITION', /not live/)
  await correct(page)
  const stale = { documentId: page.id, expectedLiveVersionId: page.versionId, locales: page.locales }
  await desk.expectRefusal(() => correctLive(desk.editor, stale), 'STALE_VERSION')
  await updateCollection(desk.admin, { collection: 'news', publishFrom: null })
  await desk.expectRefusal(() => correct(page, 'No.'), 'INVALID_TRANSITION', /never publishes/)
})

test('the hooks hear of it, and one that stops it leaves no version and the schedule armed', async () => {
  const { hooks, stopped, after } = notingHooks()
  const { live, draft } = await pageWithDraft()
  await desk.schedule(draft)
  stopped.add(live.path)
  await desk.expectRefusal(() => correct(live, 'Fixed.', desk.configured({ hooks })), 'INVALID_TRANSITION', /hook/)
  stopped.clear()
  await correct(live, 'Fixed.', desk.configured({ hooks }))
  expect(after).toEqual(['page-1 approved to published by Editor'])
})

test.skipIf(!hasServer)('of two corrections at once, the second is told of the first', async () => {
  const page = await livePage()
  const fix = (body: string) =>
    correctLive(desk.editor, {
      documentId: page.id,
      expectedLiveVersionId: page.versionId,
      locales: { en: { title: 'Fixed', body } },
    }).then(
      () => 'live',
      ({ code }) => code,
    )
  expect((await Promise.all([fix('One.'), fix('Two.')])).sort()).toEqual(['STALE_VERSION', 'live'])
})

describe('a correction that waits', () => {
  async function waiting() {
    const page = await pageWithDraft()
    await desk.schedule(page.draft)
    await wantApprover()
    await correct(page.live)
    return page
  }

  test('lets nothing else be armed for the page, and no edit rides along with it', async () => {
    const { live, draft } = await waiting()
    const attempts = [
      () => desk.confirm(draft),
      () => keep(draft),
      () => desk.schedule(draft),
      () => requestPublish(desk.editor, seen(draft)),
      () => correct(live, 'Another.'),
    ]
    for (const attempt of attempts) await desk.expectRefusal(attempt, 'INVALID_TRANSITION', /waiting to go out/)
    const newest = await desk.edit(draft)
    const byDraft = { ...seen(newest), kind: 'correct' } as const
    await desk.expectRefusal(() => confirmSchedule(desk.admin, byDraft), 'STALE_VERSION')

    await approve(live, desk.admin, 'correct')
    await desk.sweepLater()
    expect(await desk.served(live)).toMatchObject({ body: 'Corrected.' })
    expect(await states(live)).toEqual({ publish: 'needs_reconfirm' })
  })

  test('can be cancelled, which frees the page', async () => {
    const { live, draft } = await waiting()
    await cancelSchedule(desk.admin, { documentId: live.id, kind: 'correct' })
    expect(await desk.confirm(draft)).toMatchObject({ state: 'needs_approval', liveVersionId: live.versionId })
  })

  test('never brings back a page that was due to come down', async () => {
    const { live } = await waiting()
    await takeDown(live, await desk.fromNow(2 * HOUR))
    await approve(live, desk.admin, 'unpublish')
    await desk.pass(HOUR)
    await approve(live, desk.admin, 'correct')
    await desk.sweepLater()
    expect([await liveId(live), await states(live)]).toEqual([null, {}])
    expect((await cancellations(live)).sort()).toEqual(['correct taken_down', 'publish taken_down'])
  })

  test('is cancelled if the collection stops publishing', async () => {
    const { live } = await waiting()
    await updateCollection(desk.admin, { collection: 'news', publishFrom: null })
    expect(await cancellations(live)).toEqual(['correct rules_tightened'])
  })
})
