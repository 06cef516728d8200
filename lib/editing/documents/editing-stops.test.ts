import { expect, test } from 'vitest'
import { updateCollection } from '@/lib/editing/collections/update-collection'
import { deleteRelease } from '@/lib/publishing/releases/delete-release'
import { removeReleaseItem } from '@/lib/publishing/releases/remove-item'
import { requestPublish } from '@/lib/publishing/schedules/request-publish'
import { schedulePublish } from '@/lib/publishing/schedules/schedule-publish'
import { HOUR } from '@/test/desk'
import { releasesOn } from '@/test/releases'
import { seen, useDesk } from '@/test/rules'
import { changeStatus } from './change-status'
import { deleteDocument } from './delete-document'
import { getStanding } from './get-standing'
import type { TimelineStop } from './get-timeline'
import { previewPlacement } from './preview-placement'
import { restoreVersion } from './restore-version'
import { suspendedByMoveBack, suspendedByRemoval, suspendedBySaveAt, suspendedByTakingOut } from './suspended-stops'
import { unpublishDocument } from './unpublish-document'

const desk = useDesk()
const releases = releasesOn(desk)

const names = (stops: TimelineStop[]) => stops.map(({ releaseName }) => releaseName)

/** A live page that Friday and Monday rewrite, two and four hours from now, and that Tuesday takes down. */
async function sale() {
  const page = await desk.publish(await desk.draft())
  const [friday, monday, tuesday] = [
    await releases.create('Friday'),
    await releases.create('Monday'),
    await releases.create('Tuesday'),
  ]
  await desk.move(await releases.write(page, friday, 'Ten off.'), 'in_review')
  await releases.schedule(friday, 2 * HOUR)
  await releases.write(page, monday, 'Twenty off.')
  await releases.schedule(monday, 4 * HOUR)
  await releases.takeDown(tuesday, page)
  await releases.schedule(tuesday, 6 * HOUR)

  const at = ({ id }: { id: string }, by = desk.editor) => getStanding(by, { documentId: page.id, release: id })
  async function suspended() {
    const all = [friday, monday, tuesday]
    const states = await Promise.all(all.map(releases.stateOf))
    return all.filter((_, place) => states[place] === 'needs_reconfirm').map(({ name }) => name)
  }
  return { page, documentId: page.id, friday, monday, tuesday, at, suspended }
}

test('what the editor says a change will suspend is what it suspends', async () => {
  type Sale = Awaited<ReturnType<typeof sale>>
  const cases: [string[], (sale: Sale, timeline: TimelineStop[]) => Promise<[TimelineStop[], unknown]>][] = [
    [
      ['Friday', 'Monday'],
      async ({ page, friday, at }, line) => [
        suspendedBySaveAt(line, friday.id, (await at(friday)).stop!.laterIds),
        await releases.write(page, friday, 'Five off.'),
      ],
    ],
    [
      ['Friday', 'Monday'],
      async ({ documentId, friday }, line) => [
        suspendedByTakingOut(line, friday.id),
        await removeReleaseItem(desk.editor, { releaseId: friday.id, documentId }),
      ],
    ],
    [
      ['Friday'],
      async ({ page, friday }, line) => {
        const version = await releases.read(page, friday)
        return [suspendedByMoveBack(line, version.versionId, false), await desk.move(version, 'draft')]
      },
    ],
    [
      ['Friday'],
      async ({ documentId }, line) => [
        suspendedByRemoval(line, 'unpublish'),
        await unpublishDocument(desk.editor, { documentId }),
      ],
    ],
    [
      ['Friday', 'Monday'],
      async ({ page }, line) => [suspendedByRemoval(line, 'archive'), await desk.move(page, 'archived')],
    ],
    [
      ['Friday', 'Monday', 'Tuesday'],
      async ({ documentId }, line) => [
        suspendedByRemoval(line, 'delete'),
        await deleteDocument(desk.editor, { documentId }),
      ],
    ],
  ]
  for (const [expected, change] of cases) {
    const made = await sale()
    const [foretold] = await change(made, await releases.timeline(made.page))
    expect([names(foretold), await made.suspended()]).toEqual([expected, expected])
  }
})

test('an open editor follows its release, tells a Writer no time, and learns why it can no longer save', async () => {
  const { page, friday, monday, tuesday, at } = await sale()
  const told = await at(friday, desk.writer)
  expect(told).toMatchObject({
    document: { versionNumber: 2, status: 'in_review' },
    current: { number: 1 },
    stop: { closed: null, isReviewable: true, release: { name: 'Friday' } },
  })
  expect(told.stop!.laterIds.toSorted()).toEqual([monday.id, tuesday.id].toSorted())
  expect(JSON.stringify(told)).not.toContain((await releases.get(friday)).publishAt)
  expect((await at(friday, desk.viewer)).stop).toMatchObject({ versionId: null, release: null })
  expect((await at(tuesday)).stop!.closed).toMatch(/takes this page down/)

  await releases.publish(friday)
  expect((await at(friday)).stop).toMatchObject({
    closed: expect.stringMatching(/has gone out/),
    versionId: told.document.versionId,
  })
  await deleteRelease(desk.editor, await releases.shown(monday))
  expect(await at(monday)).toMatchObject({
    document: { id: page.id },
    stop: { versionId: null, closed: expect.stringMatching(/no such release/) },
  })
})

test('restoring a version in a release leaves the draft as it is', async () => {
  const { page, documentId, monday } = await sale()
  const before = await releases.read(page, monday)
  const restored = await restoreVersion(desk.writer, { ...seen(before), versionId: page.versionId, release: monday.id })
  expect(restored).toMatchObject({ versionNumber: 4, locales: page.locales })
  expect((await releases.read(page, monday)).versionId).toBe(restored.versionId)
  expect((await desk.reload({ id: documentId })).versionId).toBe(page.versionId)
})

test('scheduling a page that is in releases first says what it follows and suspends, and is armed once that is named', async () => {
  const { page, documentId, friday, suspended } = await sale()
  const draft = await desk.edit(page)
  const now = await previewPlacement(desk.editor, { documentId })
  expect(now).toMatchObject({
    previous: { role: 'live' },
    baseChanged: false,
    carries: [],
    suspends: [{ id: friday.id }],
  })

  const publishAt = await desk.fromNow(3 * HOUR)
  const between = (await previewPlacement(desk.editor, { documentId, publishAt }))!
  expect(between).toMatchObject({ previous: { releaseName: 'Friday' }, previousIsLive: true, baseChanged: true })
  const previousVersionId = between.previousVersionId!
  expect(await schedulePublish(desk.editor, { ...seen(draft), publishAt, previousVersionId })).toMatchObject({
    state: 'armed',
  })
  expect([names(between.suspends), await suspended()]).toEqual([['Monday'], ['Monday']])
})

test('publishing a draft now says whose text it lets out early, and names what it follows', async () => {
  const page = await desk.publish(await desk.draft())
  const pinned = await desk.edit(page)
  await releases.create('2.0', pinned)
  const draft = await desk.edit(pinned)
  const placement = (await previewPlacement(desk.editor, { documentId: page.id }))!
  expect(names(placement.carries)).toEqual(['2.0'])

  const stale = { ...seen(draft), status: 'published', previousVersionId: pinned.versionId } as const
  await desk.expectRefusal(() => changeStatus(desk.editor, stale), 'STALE_VERSION')
  await updateCollection(desk.admin, { collection: 'news', requireSecondApprover: true })
  const request = await requestPublish(desk.editor, { ...seen(draft), previousVersionId: placement.previousVersionId! })
  expect(request.state).toBe('needs_approval')
})
