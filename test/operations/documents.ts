import { expect } from 'vitest'
import { correctLive } from '@/lib/editing/documents/correct-live'
import { saveDocument } from '@/lib/editing/documents/save-document'
import { publishNow } from '@/lib/publishing/deployments/publish-now'
import { PNG } from '@/test/png'
import { anId, first, list, type Examples } from './example'
import type { Fixture } from './fixture'

export function documentExamples({ desk, ids, publishAt }: Fixture): Examples<'Documents'> {
  const { documentId, versionId, expectedVersionId } = ids
  const locales = { en: { title: 'Hello', summary: 'In short.', body: 'Text.', fields: { tags: ['a'] } } }
  const draft = { collection: 'news', path: 'guides/install', locales, set: 'Manual', sourceId: 'abc123' }
  const created = { ...draft, id: anId, versionId: anId, liveVersionId: null, status: 'draft' }
  const document = { id: documentId, versionId: expectedVersionId, liveVersionId: versionId, path: 'launch' }

  /** A page whose draft changes its title, and whose live body has been corrected since. */
  async function outdatedDraft() {
    const text = { title: 'Prices', body: 'Five.' }
    const page = await desk.draft({ locales: { en: text } })
    await publishNow(desk.editor, { documentId: page.id, expectedVersionId: page.versionId })
    const edit = { documentId: page.id, expectedVersionId: page.versionId }
    const { versionId } = await saveDocument(desk.editor, { ...edit, locales: { en: { ...text, title: 'Fares' } } })
    const corrected = { en: { ...text, body: 'Eight.' } }
    await correctLive(desk.editor, { documentId: page.id, expectedLiveVersionId: page.versionId, locales: corrected })
    return { documentId: page.id, expectedVersionId: versionId }
  }
  const merged = { locales: { en: { title: 'Fares', body: 'Eight.' } } }

  return {
    getTimeline: {
      who: 'Viewer',
      input: { documentId },
      answer: list(
        { role: 'live', versionId },
        { role: 'schedule', state: 'needs_reconfirm', baseChanged: false },
        { role: 'draft', versionId: expectedVersionId },
      ),
    },
    mergeDocument: { who: 'Writer', prepare: outdatedDraft, answer: { ...merged, correction: null } },
    previewMerge: { who: 'Writer', prepare: outdatedDraft, answer: { content: merged, overlaps: [] } },
    listDocuments: {
      who: 'Viewer',
      input: { collection: '', q: 'launch' },
      answer: list(document),
      otherCollection: list(),
    },
    createDocument: { who: 'Writer', input: draft, status: 201, answer: created },
    createDocuments: {
      who: 'Writer',
      input: { documents: [{ ...draft, path: 'z' }, draft] },
      status: 201,
      answer: { items: [{ path: 'z' }, created] },
    },
    getDocument: {
      who: 'Viewer',
      input: { documentId },
      answer: { ...document, locales: { en: { title: 'Edited' } } },
    },
    saveDocument: {
      who: 'Writer',
      input: { documentId, expectedVersionId, locales, path: 'moved' },
      answer: { id: documentId, path: 'moved', locales, status: 'draft', liveVersionId: versionId },
    },
    deleteDocument: { who: 'Editor', input: { documentId }, answer: { id: documentId } },
    listVersions: {
      who: 'Viewer',
      input: { documentId },
      answer: list({ number: 3 }, { number: 2 }, { id: versionId }),
    },
    getVersion: { who: 'Viewer', input: { documentId, versionId }, answer: { id: versionId, status: 'published' } },
    restoreVersion: {
      who: 'Writer',
      input: { documentId, versionId, expectedVersionId },
      answer: { versionNumber: 4, title: 'Page 1' },
    },
    changeStatus: {
      who: 'Editor',
      input: { documentId, expectedVersionId, status: 'published' },
      answer: { status: 'published', liveVersionId: expectedVersionId },
    },
    unpublishDocument: { who: 'Editor', input: { documentId }, answer: { id: documentId, liveVersionId: null } },
    saveAndReconfirm: {
      who: 'Editor',
      prepare: first(() => desk.schedule({ id: documentId, versionId: expectedVersionId }, publishAt)),
      input: { documentId, expectedVersionId, locales, expectedPublishAt: publishAt },
      answer: { versionNumber: 4, schedule: { state: 'armed', publishAt } },
    },
    uploadImage: {
      who: 'Writer',
      input: { collection: 'news', data: PNG.toString('base64') },
      status: 201,
      answer: {
        id: anId,
        url: expect.stringMatching(/^\/site\/_images\/.+\.png$/),
        type: 'image/png',
        size: PNG.length,
      },
      inSession: { input: { collection: 'news', data: PNG } },
    },
    getStanding: { who: 'Viewer', input: { documentId }, answer: { schedule: { state: 'needs_reconfirm' } } },
    previewPlacement: { who: 'Editor', input: { documentId, publishAt }, answer: null },
    getVersionPair: {
      who: 'Viewer',
      input: { documentId, fromVersionId: versionId, toVersionId: expectedVersionId },
      answer: { from: { id: versionId }, to: { id: expectedVersionId } },
    },
  }
}
