import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { deleteDeliverable } from '@/lib/planning/delete-deliverable'
import { pauseWorkspace } from '@/lib/publishing/schedules/pause-workspace'
import { anId, anInstant, first, including, list, type Examples } from './example'
import type { Fixture } from './fixture'

export function workspaceExamples({ desk, ids }: Fixture): Examples<'Workspaces and collections'> {
  const { slug, editor } = desk
  const weekly = { slug: 'weekly', name: 'Weekly' }
  const settings = { name: 'Weekly', timeZone: 'Asia/Tokyo', locales: ['de', 'ja'] }
  const neverPublish = { collection: 'news', publishFrom: null }
  return {
    listWorkspaces: { who: 'outsider', answer: including({ slug }), otherCollection: list({ slug }) },
    createWorkspace: {
      who: 'site administrator',
      input: weekly,
      status: 201,
      answer: { id: anId, ...weekly, timeZone: 'UTC', locales: ['en'] },
    },
    getWorkspace: {
      who: 'Viewer',
      answer: { slug, paused: false },
      otherCollection: { abilities: ['collections.docs.read'] },
    },
    updateWorkspace: { who: 'Admin', input: settings, answer: { slug, ...settings } },
    getPause: { who: 'Viewer', answer: { paused: false, pausedBy: null }, otherCollection: { paused: false } },
    pauseWorkspace: {
      who: 'Editor',
      answer: { paused: true, cause: 'requested', pausedAt: anInstant },
      otherCollection: 403,
    },
    resumeWorkspace: {
      who: 'Editor',
      prepare: first(() => pauseWorkspace(editor)),
      answer: { paused: false, suspended: 0 },
      otherCollection: 403,
    },
    listLocales: { who: 'Admin', answer: list({ id: 'en', documents: 1, livePages: 1 }) },
    getServerStatus: { who: 'Admin', answer: { scheduler: { enabled: true }, trigger: 'ticker', hooks: [] } },
    listCollections: {
      who: 'Viewer',
      input: { limit: 1 },
      answer: { items: [{ path: 'docs' }], total: 2, nextCursor: anId },
      otherCollection: list({ path: 'docs' }),
    },
    createCollection: {
      who: 'Admin',
      input: { path: 'blog', name: 'Blog', requireSecondApprover: false },
      status: 201,
      answer: { id: anId, path: 'blog', name: 'Blog', publishFrom: 'draft' },
    },
    updateCollection: { who: 'Admin', input: neverPublish, answer: { path: 'news', publishFrom: null } },
    previewCollectionUpdate: { who: 'Admin', input: neverPublish, answer: { suspends: 0 } },
    deleteCollection: {
      who: 'Admin',
      prepare: first(async () => {
        await deleteDeliverable(editor, { deliverableId: ids.deliverableId })
        await deleteDocument(editor, { documentId: ids.documentId })
      }),
      input: { collection: 'news' },
      answer: { path: 'news' },
    },
    deskStatus: { who: 'Editor', answer: { now: anInstant, waiting: 1 }, refusal: { waiting: 0 } },
    listCollectionSizes: {
      who: 'Admin',
      answer: [
        { path: 'docs', documents: 0 },
        { path: 'news', documents: 1 },
      ],
    },
  }
}
