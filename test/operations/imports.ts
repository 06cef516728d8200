import { expect } from 'vitest'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import type { Context } from '@/lib/identity/access/context'
import { startUpload } from '@/lib/transfer/import/uploads/start-upload'
import { uploadPart } from '@/lib/transfer/import/uploads/upload-part'
import { addSamples } from '@/lib/transfer/samples/add-samples'
import { anId, first, type Examples } from './example'
import type { Fixture } from './fixture'

const FILE = '---\ntitle: Imported\ndate: 2019-04-25T12:30:00Z\n---\nText.\n'

/** Uploads a Markdown file, which then is nobody's but its owner's. */
export async function uploadFile(owner: Context) {
  const { id: uploadId } = await startUpload(owner, { name: 'imported.md', size: FILE.length })
  await uploadPart(owner, { uploadId, part: 0, data: Buffer.from(FILE) })
  return { uploadId }
}

export function importExamples({ desk, ids: { documentId } }: Fixture): Examples<'Import and export'> {
  const options = { collection: 'news', dryRun: false }
  const item = { row: 1, path: 'imported', outcome: 'published', publishAt: '2019-04-25T12:30:00.000Z' }
  const result = { format: 'markdown', items: [item] }
  const emptyWorkspace = () => deleteDocument(desk.editor, { documentId })
  const nothingOfNews = expect.not.stringContaining('launch')
  const someDocuments = { documents: expect.any(Number) }
  return {
    importFile: { who: 'Writer', prepare: uploadFile, input: options, answer: result, otherCollection: 403 },
    startUpload: {
      who: 'Writer',
      input: { name: 'posts.xml', size: 10_000_000 },
      status: 201,
      answer: { partBytes: 3_145_728 },
      otherCollection: 403,
    },
    uploadPart: {
      who: 'Writer',
      prepare: uploadFile,
      input: { part: 0, data: new Blob([FILE]) },
      answer: { missing: 0 },
      refusal: 'NOT_FOUND',
      inSession: { input: { part: 0, data: Buffer.from(FILE) } },
    },
    discardUpload: { who: 'Writer', prepare: uploadFile, answer: { id: anId }, refusal: 'NOT_FOUND' },
    exportContent: {
      who: 'Viewer',
      answer: expect.stringContaining('_live/news/launch.md'),
      otherCollection: nothingOfNews,
    },
    exportSchedule: {
      who: 'Editor',
      answer: expect.stringContaining('"Needs re-confirmation"'),
      refusal: expect.not.stringContaining('Needs re-confirmation'),
      otherCollection: nothingOfNews,
    },
    getSamples: { who: 'Viewer', answer: null },
    importUpload: { who: 'Writer', prepare: uploadFile, input: options, answer: { result }, refusal: 'NOT_FOUND' },
    addSamples: { who: 'Admin', prepare: first(emptyWorkspace), answer: someDocuments },
    removeSamples: {
      who: 'Admin',
      prepare: first(() => emptyWorkspace().then(() => addSamples(desk.admin))),
      answer: someDocuments,
    },
  }
}
