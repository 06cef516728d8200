import { expect, test } from 'vitest'
import { updateCollection } from '@/lib/editing/collections/update-collection'
import { listAudit } from '@/lib/identity/audit/list-audit'
import { listSchedules } from '@/lib/publishing/schedules/list-schedules'
import { scheduleUnpublish } from '@/lib/publishing/schedules/schedule-unpublish'
import { HOUR } from '@/test/desk'
import { releasesOn } from '@/test/releases'
import { useDesk } from '@/test/rules'
import { listTakedownPartners } from './takedown-partners'
import { tieTakedown } from './tie-takedown'

const desk = useDesk()
const releases = releasesOn(desk)

/** A live page, and an instant at which it could come down. */
async function oldPrices() {
  const old = await desk.publish(await desk.draft({ locales: { en: { title: 'Old prices', body: 'Five yen.' } } }))
  const takedown = { documentId: old.id, unpublishAt: await desk.fromNow(HOUR) }
  const partners = () => listTakedownPartners(desk.editor, takedown)
  const tie = async (index = 0) =>
    tieTakedown(desk.editor, { ...takedown, partner: (await partners())[index]!.partner })
  return { old, takedown, at: takedown.unpublishAt, partners, tie }
}

const requireApprover = (requireSecondApprover: boolean) =>
  updateCollection(desk.admin, { collection: 'news', requireSecondApprover })

test('a page stays up while its replacement is suspended, and the rest of the slot goes ahead', async () => {
  const { old, takedown, at, partners, tie } = await oldPrices()
  const [fresh, unrelated] = [await desk.draft(), await desk.draft()]
  for (const page of [fresh, unrelated]) await desk.schedule(page, at)
  await scheduleUnpublish(desk.editor, takedown)
  expect((await partners()).map(({ name, pages }) => [name, pages])).toEqual([
    [null, 2],
    [fresh.title, 1],
    [unrelated.title, 1],
  ])

  const release = await tie(1)
  expect(release).toMatchObject({
    name: 'Replacing Old prices',
    state: 'armed',
    publishAt: at,
    itemCount: 2,
    removals: 1,
  })
  expect((await listSchedules(desk.editor, {})).items).toMatchObject([{ documentId: unrelated.id }])

  await desk.edit(fresh, 'Eight yen.')
  await desk.sweepLater()
  const live = () => Promise.all([old, fresh, unrelated].map(releases.liveBody))
  expect(await live()).toEqual(['Five yen.', null, expect.any(String)])
  await releases.confirm(release)
  await desk.sweepLater()
  expect(await live()).toEqual([null, 'Eight yen.', expect.any(String)])
})

test('the audit log keeps the title in a release’s name from someone who may not read that page', async () => {
  const { at, tie } = await oldPrices()
  await desk.schedule(await desk.draft(), at)
  await tie()
  const outsider = await desk.member('Docs only', ['collections.docs.read', 'audit.read'])
  expect(JSON.stringify(await listAudit(outsider, {}))).not.toContain('Old prices')
})

test('a release that spans collections is not named after a page of one of them', async () => {
  const { at, tie } = await oldPrices()
  await desk.schedule(await desk.move(await desk.draft({ collection: 'docs' }), 'approved'), at)
  expect((await tie()).name).toBe('Replacing a page')
})

test.each(['armed', 'needs_reconfirm'])('a takedown joins a release that is %s, and leaves it so', async (state) => {
  const { at, tie } = await oldPrices()
  const page = await desk.draft()
  const release = await releases.create('Spring', page)
  await releases.schedule(release, at)
  if (state !== 'armed') await desk.edit(page)
  expect(await tie()).toMatchObject({ id: release.id, state, itemCount: 2, removals: 1 })
})

test('an edit that nobody has confirmed is not armed by a takedown, and must have been known of', async () => {
  const { old, takedown, at, partners, tie } = await oldPrices()
  const fresh = await desk.draft()
  await desk.schedule(fresh, at)
  const { partner } = (await partners())[0]!
  await desk.edit(fresh)
  await desk.expectRefusal(() => tieTakedown(desk.editor, { ...takedown, partner }), 'CONFLICT')

  expect(await tie()).toMatchObject({ state: 'needs_reconfirm', suspension: { documentId: fresh.id } })
  await desk.sweepLater()
  expect(await Promise.all([old, fresh].map(releases.liveBody))).toEqual(['Five yen.', null])
})

test.each([true, false])('a request still waits for its approval, with the rule then %s', async (isRequired) => {
  const { at, tie } = await oldPrices()
  await requireApprover(true)
  const asker = await desk.member('Editor')
  await desk.schedule(await desk.draft(), at, asker)
  await requireApprover(isRequired)

  const release = await tie()
  expect(release.state).toBe('needs_approval')
  if (isRequired) expect((await releases.confirm(release, asker)).state).toBe('needs_approval')
  expect((await releases.confirm(release, desk.admin)).state).toBe('armed')
})
