import { expect } from 'vitest'
import { addReleaseItems } from '@/lib/publishing/releases/add-items'
import { createRelease } from '@/lib/publishing/releases/create-release'
import { createReleaseShareLink } from '@/lib/reading/preview/create-share-link'
import { anId, list, type Examples } from './example'
import type { Fixture } from './fixture'
import { FOR_EDITORS } from './releases'

/** The fixture's schedule is suspended, so after its slot the live version is still the one on show. */
export function previewExamples({ desk, ids, publishAt: at }: Fixture): Examples<'Previews and share links'> {
  const { documentId, versionId, linkId } = ids
  const page = { id: documentId, versionId, path: 'launch' }
  const link = { id: linkId, documentId, versionId, versionNumber: 1 }
  const newLink = { versionId, expiresAt: at, label: 'Legal' }
  async function planned() {
    const { id: releaseId } = await createRelease(desk.editor, { name: 'Spring' })
    await addReleaseItems(desk.editor, { releaseId, ids: [(await desk.draft()).id] })
    return { releaseId }
  }
  async function shared() {
    const release = await planned()
    return { ...release, linkId: (await createReleaseShareLink(desk.editor, release)).id }
  }
  const ofRelease = { releaseId: anId, documentId: null, versionId: null }
  return {
    getOutlook: {
      who: 'Viewer',
      input: { at },
      answer: { at, applied: 0, missing: 1 },
      otherCollection: { missing: 0 },
    },
    listPreviewPages: {
      who: 'Viewer',
      input: { at },
      answer: { items: [page], total: 1 },
      otherCollection: { total: 0 },
    },
    getPreviewPage: { who: 'Viewer', input: { at, collection: 'news', path: 'launch' }, answer: page },
    listShareLinks: { who: 'Editor', input: { documentId }, answer: { items: [{ ...link, working: true }], total: 1 } },
    createShareLink: {
      who: 'Editor',
      input: { documentId, ...newLink },
      status: 201,
      answer: { ...newLink, url: expect.stringMatching(/\/share\/.{43}$/) },
    },
    revokeShareLink: { who: 'Editor', input: { documentId, linkId }, answer: { ...link, working: false } },
    listReleaseShareLinks: {
      ...FOR_EDITORS,
      prepare: async () => ({ releaseId: (await shared()).releaseId }),
      answer: list({ ...ofRelease, working: true }),
    },
    createReleaseShareLink: {
      ...FOR_EDITORS,
      input: { expiresAt: at, label: 'Legal' },
      prepare: planned,
      status: 201,
      answer: { ...ofRelease, expiresAt: at, label: 'Legal', url: expect.stringMatching(/\/share\/.{43}$/) },
    },
    revokeReleaseShareLink: { ...FOR_EDITORS, prepare: shared, answer: { ...ofRelease, working: false } },
  }
}
