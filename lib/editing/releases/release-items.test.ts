import { expect, test } from 'vitest'
import type { StatusChangeEvent } from '@/lib/platform/config/config'
import { releasesOn } from '@/test/releases'
import { useDesk } from '@/test/rules'
import { approveReleaseItems } from './approve-release-items'
import { mergeReleaseItems } from './merge-release-items'

const desk = useDesk()
const releases = releasesOn(desk)

test('the versions of a release are approved at once as they were shown, except those that the hook stops', async () => {
  const pages = await desk.drafts(3, { collection: 'docs' })
  const release = await releases.create('2.0', ...pages)
  const stale = await releases.shown(release)
  await releases.write(pages[0]!, release, 'Written in the release.')
  await desk.expectRefusal(() => approveReleaseItems(desk.editor, stale), 'CONFLICT')

  const told: string[] = []
  const hooks = {
    beforeStatusChange({ documentId }: StatusChangeEvent) {
      if (documentId === pages[2]!.id) throw new Error('Legal has not read it.')
    },
    afterStatusChange: ({ documentId }: StatusChangeEvent) => void told.push(documentId),
  }
  expect(await approveReleaseItems(desk.configured({ hooks }), await releases.shown(release))).toMatchObject({
    done: 2,
    reasons: [{ documentId: pages[2]!.id, reason: expect.stringContaining('Legal has not read it.') }],
  })
  expect(told.sort()).toEqual([pages[0]!.id, pages[1]!.id].sort())
  expect((await releases.items(release)).map(({ status }) => status)).toEqual(['approved', 'approved', 'draft'])
  expect((await desk.reload(pages[0]!)).status).toBe('draft')
})

test('a change is brought into every page that merges cleanly, and an overlap is left for a person', async () => {
  const locales = { en: { title: 'Tickets', body: 'Open on Monday.\n\nAdults pay five yen.' } }
  const [clean, overlapping] = [await desk.draft({ locales }), await desk.draft({ locales })]
  const [earlier, later] = [await releases.create('2.0', clean, overlapping), await releases.create('2.1')]
  await releases.write(clean, later, (body) => body.replace('Monday', 'Sunday'))
  await releases.write(overlapping, later, (body) => body.replace('five', 'nine'))
  for (const page of [clean, overlapping]) await releases.write(page, earlier, (body) => body.replace('five', 'eight'))

  expect(await mergeReleaseItems(desk.editor, { releaseId: later.id })).toMatchObject({
    done: 1,
    reasons: [{ documentId: overlapping.id, reason: expect.stringContaining('same passage') }],
    nextCursor: null,
  })
  expect((await releases.read(clean, later)).locales.en!.body).toBe('Open on Sunday.\n\nAdults pay eight yen.')
  expect((await releases.get(later)).readiness.baseChanged).toBe(1)
})
