import { expect } from 'vitest'
import type { Examples } from './example'
import type { Fixture } from './fixture'

/** The fixture's schedule is suspended, so after its slot the live version is still the one on show. */
export function previewExamples({ ids, publishAt: at }: Fixture): Examples<'Previews and share links'> {
  const { documentId, versionId, linkId } = ids
  const page = { id: documentId, versionId, path: 'launch' }
  const link = { id: linkId, documentId, versionId, versionNumber: 1 }
  const newLink = { versionId, expiresAt: at, label: 'Legal' }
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
  }
}
