import { decode } from 'fast-png'
import { expect, test } from 'vitest'
import { listDocuments } from '@/lib/content/documents/list-documents'
import { createDocumentsSchema } from '@/lib/editing/documents/create-documents'
import { listNotices } from '@/lib/events/notices/list-notices'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import { listDeliverables } from '@/lib/planning/list-deliverables'
import { listDeployments } from '@/lib/publishing/deployments/deployments'
import { addReleaseItems } from '@/lib/publishing/releases/add-items'
import { listReleaseItems } from '@/lib/publishing/releases/list-release-items'
import { listReleases } from '@/lib/publishing/releases/list-releases'
import { publishRelease } from '@/lib/publishing/releases/publish-release'
import { scheduleMany } from '@/lib/publishing/schedules/schedule-many'
import { situationOf } from '@/lib/publishing/schedules/situation'
import { useDesk } from '@/test/rules'
import { sweepDue } from '@/test/sweep'
import { addSamples } from './add-samples'
import { drawPicture } from './draw-picture'
import { getSamples } from './get-samples'
import { removeSamples } from './remove-samples'

const desk = useDesk()

/** The admin's next request, which knows of new collections and locales. */
function again(): Promise<Context> {
  const actor = { ...desk.admin.actor, userId: desk.admin.actor.userId! }
  return enterWorkspace(desk.runtime, { actor, isSiteAdmin: false, confinedTo: null }, desk.slug)
}

const everything = async () => (await listDocuments(await again(), {})).items
const sample = async (path: string) =>
  desk.reload(
    (await everything()).find((each) => each.path === path)!,
    await again(),
  )

test('the samples show every state that needs no fault, in several slots and deployments', async () => {
  await addSamples(desk.admin)
  await sweepDue(desk.runtime)
  const [admin, documents] = [await again(), await everything()]

  const states = documents.map(({ status, liveVersionId, schedule }) =>
    schedule ? situationOf(schedule) : liveVersionId && status === 'draft' ? 'live, with changes' : status,
  )
  expect(new Set(states)).toEqual(
    new Set([
      'draft',
      'in_review',
      'approved',
      'published',
      'live, with changes',
      'archived',
      'armed',
      'needs_reconfirm',
    ]),
  )
  expect(new Set(documents.flatMap(({ schedule }) => schedule?.publishAt ?? [])).size).toBe(4)
  expect(await getSamples(admin)).toEqual({ documents: 17, live: 5, armed: 6, edited: [], problem: null })
  expect((await listNotices(admin, {})).items).toMatchObject([{ kind: 'suspended', read: false }])

  const history = (await listDeployments(admin, {})).items.map(
    ({ badge, initiator }) => `${badge} by ${initiator.name}`,
  )
  expect(new Set(history)).toEqual(new Set(['Pages by System', 'Pages by Admin', 'Removal by Admin']))
  expect(await desk.served({ collection: 'posts', path: 'a-year-without-peat' }, 'fr')).toMatchObject({
    title: 'Un an sans tourbe',
    leadImage: expect.stringMatching(/\.png$/),
  })
  const plans = (await listDeliverables(admin, {})).items
  expect(plans.map(({ document }) => document !== null)).toEqual([true, false, true, false])
  const [release] = (await listReleases(admin, {})).items
  expect(release).toMatchObject({ state: 'armed', ready: true })
  const { items } = await listReleaseItems(admin, { releaseId: release!.id })
  expect(items.map(({ change }) => change).sort()).toEqual(['added', 'removed', 'updated'])
  const launch = await scheduleMany(admin, { set: 'Glasshouse opening', publishAt: await desk.fromNow(60_000) })
  expect(launch).toMatchObject({ scheduled: 3, skipped: 0 })
})

test('every sample would be accepted from the editor', async () => {
  await addSamples(desk.admin)
  const admin = await again()
  const stored = await Promise.all((await everything()).map((each) => desk.reload(each, admin)))
  const documents = stored.map(({ collection, path, byline, locales }) => ({ collection, path, byline, locales }))
  expect(createDocumentsSchema.safeParse({ documents }).error).toBeUndefined()
  expect(decode(drawPicture('dusk'))).toMatchObject({ width: 1440, height: 720 })
})

test('removing the samples leaves the workspace as it was, and they can be added again', async () => {
  await addSamples(desk.admin)
  await sweepDue(desk.runtime)
  expect(await removeSamples(await again())).toEqual({ documents: 17 })

  const { client } = desk.db
  const left = [
    client.document.count(),
    client.livePage.count(),
    client.schedule.count(),
    client.release.count(),
    client.image.count(),
    client.deliverable.count(),
  ]
  expect(await Promise.all(left)).toEqual([0, 0, 0, 0, 0, 0])
  expect(await again()).toMatchObject({ workspace: desk.admin.workspace, collections: desk.admin.collections })
  expect(await getSamples(await again())).toBeNull()
  expect(await addSamples(await again())).toEqual({ documents: 17 })

  const [release] = (await listReleases(await again(), {})).items
  await publishRelease(await again(), { releaseId: release!.id, expectedFingerprint: release!.fingerprint })
  await removeSamples(await again())
  expect(await client.release.count()).toBe(0)
})

test('a removal names the samples that were edited, and keeps what other documents use', async () => {
  await addSamples(desk.admin)
  const { leadImage } = await sample('lantern-walks')
  const locales = { fr: { title: 'À nous', body: '' } }
  const own = await desk.draft({ collection: 'notices', leadImage, locales }, await again())
  const [release] = (await listReleases(await again(), {})).items
  await addReleaseItems(await again(), { releaseId: release!.id, ids: [own.id] })
  await desk.edit(await sample('counting-moths'), 'Mine now.', await again())
  expect(await getSamples(await again())).toMatchObject({ documents: 17, edited: ['Edited'] })

  await removeSamples(await again())
  const { workspace, collections } = await again()
  expect(await everything()).toMatchObject([{ id: own.id }])
  expect((await listReleases(await again(), {})).items).toMatchObject([{ itemCount: 1, state: 'needs_reconfirm' }])
  expect(workspace.locales).toEqual(['en', 'de', 'fr'])
  expect(collections.map(({ path }) => path)).toEqual(['docs', 'news', 'notices'])
  expect(await desk.db.client.image.count()).toBe(1)
})

test('a hook that refuses is obeyed and reported, and the samples can still be removed', async () => {
  const beforeStatusChange = ({ to }: { to: string }) => {
    if (to === 'published') throw new Error('Legal has not signed off.')
  }
  await addSamples(desk.configured({ hooks: { beforeStatusChange } }, desk.admin))
  expect(await getSamples(await again())).toMatchObject({ live: 0, problem: expect.stringContaining('Legal') })
  expect(await removeSamples(await again())).toEqual({ documents: 17 })
})

test('samples are added once, however many ask at the same moment', async () => {
  const outcomes = await Promise.allSettled([addSamples(desk.admin), addSamples(desk.admin)])
  expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected'])
  expect(await everything()).toHaveLength(17)
})

test('samples are refused beside real documents, and to anyone but an admin', async () => {
  await desk.expectRefusal(() => addSamples(desk.editor), 'FORBIDDEN')
  await desk.expectRefusal(() => removeSamples(desk.admin), 'NOT_FOUND')
  await addSamples(desk.admin)
  await desk.expectRefusal(() => removeSamples(desk.editor), 'FORBIDDEN')
  expect(await getSamples(desk.editor)).toBeNull()

  await removeSamples(await again())
  await desk.draft()
  await desk.expectRefusal(() => addSamples(desk.admin), 'CONFLICT', /has no documents/)
})
