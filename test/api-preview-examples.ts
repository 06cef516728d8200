import { expect } from 'vitest'
import { createShareLink } from '@/lib/reading/preview/create-share-link'
import type { Example } from './api-examples'
import type { Desk } from './desk'

export async function previewParams({ editor }: Desk, { id, versionId }: { id: string; versionId: string }) {
  return { linkId: (await createShareLink(editor, { documentId: id, versionId })).id }
}

/** `at` lies after the scene's suspended schedule, so the live version is still the one on show. */
export function previewExamples(
  { documentId, versionId, linkId }: Record<'documentId' | 'versionId' | 'linkId', string>,
  at: string,
): Record<string, Example> {
  const [PREVIEW, LINKS] = ['/workspaces/{ws}/preview', '/workspaces/{ws}/documents/{documentId}/share-links']
  const page = { id: documentId, versionId, path: 'launch' }
  const link = { id: linkId, documentId, versionId, versionNumber: 1 }
  return {
    [`GET ${PREVIEW}`]: { query: { at }, answer: { at, applied: 0, missing: 1 }, unentitled: { missing: 0 } },
    [`GET ${PREVIEW}/pages`]: { query: { at }, answer: { items: [page], total: 1 }, unentitled: { total: 0 } },
    [`GET ${PREVIEW}/page`]: { query: { at, collection: 'news', path: 'launch' }, answer: page, unentitled: 404 },
    [`GET ${LINKS}`]: { answer: { items: [{ ...link, working: true }], total: 1 }, unentitled: 404 },
    [`POST ${LINKS}`]: {
      body: { versionId, expiresAt: at, label: 'Legal' },
      status: 201,
      answer: { versionId, expiresAt: at, label: 'Legal', url: expect.stringMatching(/\/share\/.{43}$/) },
      unentitled: 404,
    },
    [`DELETE ${LINKS}/{linkId}`]: { answer: { ...link, working: false }, unentitled: 404 },
  }
}
