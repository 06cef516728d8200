import { expect } from 'vitest'
import type { Context } from '@/lib/identity/access/context'
import { startUpload } from '@/lib/transfer/import/uploads/start-upload'
import { uploadPart } from '@/lib/transfer/import/uploads/upload-part'
import type { Example } from './api-examples'

const POST = '---\ntitle: Imported\ndate: 2019-04-25T12:30:00Z\n---\nText.\n'

/** `owner` is whoever makes the example calls, since an upload is nobody else's. */
export async function importParams(owner: Context) {
  const { id: uploadId } = await startUpload(owner, { name: 'imported.md', size: POST.length })
  await uploadPart(owner, { uploadId, part: 0, data: Buffer.from(POST) })
  return { uploadId }
}

export function importExamples({ uploadId }: { uploadId: string }): Record<string, Example> {
  const [WS, UPLOAD] = ['/workspaces/{ws}', '/workspaces/{ws}/imports/uploads/{uploadId}']
  const item = { row: 1, path: 'imported', outcome: 'published', publishAt: '2019-04-25T12:30:00.000Z' }
  return {
    [`POST ${WS}/imports`]: {
      body: { uploadId, collection: 'news', dryRun: false },
      answer: { format: 'markdown', items: [item] },
      unentitled: 403,
    },
    [`POST ${WS}/imports/uploads`]: {
      body: { name: 'posts.xml', size: 10_000_000 },
      status: 201,
      answer: { partBytes: 3_145_728 },
      unentitled: 403,
    },
    [`PUT ${UPLOAD}`]: { body: { part: 0, data: new Blob([POST]) }, answer: { missing: 0 }, unentitled: 404 },
    [`DELETE ${UPLOAD}`]: { answer: { id: uploadId }, unentitled: 404 },
    [`GET ${WS}/export`]: {
      answer: expect.stringContaining('_live/news/launch.md'),
      unentitled: expect.not.stringContaining('launch'),
    },
    [`GET ${WS}/schedules/export`]: {
      answer: expect.stringContaining('"Needs re-confirmation"'),
      unentitled: expect.not.stringContaining('launch'),
    },
  }
}
