import { expect } from 'vitest'
import { addReleaseItems } from '@/lib/publishing/releases/add-items'
import { createRelease } from '@/lib/publishing/releases/create-release'
import { getRelease } from '@/lib/publishing/releases/get-release'
import { scheduleRelease } from '@/lib/publishing/releases/schedule-release'
import { anId, first, list, type Example, type Examples } from './example'
import type { Fixture } from './fixture'

/** A Writer knows of a release but may not act on it, and a Viewer does not know of it. */
export const FOR_EDITORS: Pick<Example, 'who' | 'refusal'> = {
  who: 'Editor',
  refusal: { error: { code: expect.stringMatching(/^(FORBIDDEN|NOT_FOUND)$/) } },
}

export function releaseExamples({ desk, ids, slot, publishAt }: Fixture): Examples<'Releases'> {
  const { editor } = desk
  const shown = async (releaseId: string) => ({
    releaseId,
    expectedFingerprint: (await getRelease(editor, { releaseId })).fingerprint,
  })

  /** A release of new pages, which is armed for the fixture's slot. */
  async function arm(count = 1) {
    const { id: releaseId } = await createRelease(editor, { name: 'Spring' })
    const page = await desk.draft()
    const others = await Promise.all(Array.from({ length: count - 1 }, () => desk.draft()))
    await addReleaseItems(editor, { releaseId, ids: [page, ...others].map(({ id }) => id) })
    await scheduleRelease(editor, { ...(await shown(releaseId)), publishAt: slot })
    return { releaseId, page }
  }
  const named = async () => ({ releaseId: (await arm()).releaseId })
  const armed = async () => shown((await arm()).releaseId)
  const suspended = (count: number) => async () => {
    const { releaseId, page } = await arm(count)
    await desk.edit(page)
    return shown(releaseId)
  }

  const release = { id: anId, name: 'Spring', state: 'armed', publishAt: slot, overdue: false, itemCount: 1 }
  const planned = { ...release, state: 'planning', publishAt: null }
  const item = { documentId: anId, branch: null, action: 'publish', versionId: anId, problems: [] }
  const listing = { who: 'Writer', prepare: first(arm), refusal: list(), answer: list(release) } as const
  const reading = { who: 'Writer', prepare: named, refusal: 'NOT_FOUND' } as const
  return {
    listReleases: { ...listing, otherCollection: list() },
    browseReleases: listing,
    createRelease: {
      who: 'Editor',
      input: { name: 'Spring', note: 'After the keynote.' },
      status: 201,
      answer: { ...planned, itemCount: 0, ready: false, fingerprint: expect.any(String), deploymentId: null },
      otherCollection: 403,
    },
    getRelease: { ...reading, answer: { ...release, ready: true } },
    getReleaseSummary: { ...reading, answer: release },
    listReleaseItems: { ...reading, answer: list(item) },
    updateRelease: { ...FOR_EDITORS, prepare: named, input: { name: 'May' }, answer: { ...release, name: 'May' } },
    deleteRelease: { ...FOR_EDITORS, prepare: named, answer: { id: anId } },
    addReleaseItems: {
      ...FOR_EDITORS,
      prepare: async () => ({ ...(await named()), ids: [(await desk.draft()).id] }),
      answer: { added: 1, skipped: 0 },
    },
    putReleaseItem: {
      ...FOR_EDITORS,
      async prepare() {
        const { id: documentId, versionId } = await desk.draft()
        return { ...(await named()), documentId, versionId }
      },
      input: { action: 'publish' },
      answer: item,
    },
    removeReleaseItem: {
      ...FOR_EDITORS,
      prepare: () => arm().then(({ releaseId, page }) => ({ releaseId, documentId: page.id })),
      answer: item,
    },
    scheduleRelease: { ...FOR_EDITORS, prepare: armed, input: { publishAt }, answer: { ...release, publishAt } },
    cancelRelease: { ...FOR_EDITORS, prepare: armed, answer: planned },
    confirmRelease: { ...FOR_EDITORS, prepare: suspended(1), answer: release },
    publishRelease: { ...FOR_EDITORS, prepare: armed, answer: { state: 'live', deploymentId: anId } },
    splitRelease: {
      ...FOR_EDITORS,
      prepare: suspended(2),
      answer: { release, remainder: { ...planned, name: 'Spring (the rest)' } },
    },
    retryRelease: {
      ...FOR_EDITORS,
      async prepare() {
        const release = await armed()
        await scheduleRelease(editor, { ...release, publishAt: '2020-01-01T00:00:00Z', backdate: true })
        return { releaseId: release.releaseId }
      },
      answer: { name: 'Spring', overdue: true },
    },
    approveReleaseItems: {
      ...FOR_EDITORS,
      async prepare() {
        const { releaseId } = await named()
        await addReleaseItems(editor, { releaseId, ids: [(await desk.draft({ collection: 'docs' })).id] })
        return shown(releaseId)
      },
      answer: { done: 1, skipped: 0 },
    },
    mergeReleaseItems: { ...reading, answer: { done: 0, skipped: 0, nextCursor: null } },
    listTakedownPartners: {
      who: 'Editor',
      prepare: first(arm),
      input: { documentId: ids.documentId, unpublishAt: slot },
      answer: [{ partner: { releaseId: anId }, name: 'Spring', pages: 1, isSuspended: false }],
    },
    tieTakedown: {
      ...FOR_EDITORS,
      async prepare() {
        const { id } = await scheduleRelease(editor, { ...(await armed()), publishAt })
        return { partner: await shown(id) }
      },
      input: { documentId: ids.documentId, unpublishAt: publishAt },
      answer: { ...release, publishAt, itemCount: 2, removals: 1 },
    },
  }
}
