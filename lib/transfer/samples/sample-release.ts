import type { DocumentView } from '@/lib/content/documents/document-view'
import { changeStatus } from '@/lib/editing/documents/change-status'
import { saveDocument } from '@/lib/editing/documents/save-document'
import type { Context } from '@/lib/identity/access/context'
import { addDays } from '@/lib/platform/time/days'
import { addReleaseItems } from '@/lib/publishing/releases/add-items'
import { findRelease } from '@/lib/publishing/releases/find-release'
import { scheduleRelease } from '@/lib/publishing/releases/schedule-release'
import { editedLocales } from './edited-locales'

/** A release with one of each change: a new post, an update of a live guide, and the takedown of the notice that it replaces. */
export const SAMPLE_RELEASE = {
  name: 'The café reopens',
  note: 'The news, the new route and the end of the closure notice go out together, or not at all.',
  adds: 'the-cafe-is-back',
  updates: 'step-free-routes',
  edit: { 'the walled garden and the café': 'the walled garden, the café and its new terrace' },
  removes: 'cafe-closed',
  inDays: 5,
  at: '10:00',
}

/** Fills and schedules the release, once the samples have been through their own steps. */
export async function fillSampleRelease(
  ctx: Context,
  releaseId: string,
  drafts: DocumentView[],
  today: string,
): Promise<void> {
  const { adds, updates, edit, removes, inDays, at } = SAMPLE_RELEASE
  const sampleAt = (path: string): DocumentView => drafts.find((each) => each.path === path) as DocumentView

  await addReleaseItems(ctx, { releaseId, ids: [sampleAt(adds).id] })
  await addReleaseItems(ctx, { releaseId, ids: [sampleAt(removes).id], action: 'unpublish' })
  const guide = sampleAt(updates)
  const { id: documentId, versionId } = await saveDocument(ctx, {
    documentId: guide.id,
    release: releaseId,
    expectedVersionId: guide.versionId,
    locales: editedLocales(guide, edit),
  })
  await changeStatus(ctx, { documentId, expectedVersionId: versionId, status: 'approved' })

  const { fingerprint: expectedFingerprint } = await findRelease(ctx.db.client, ctx, releaseId)
  const time = { wallTime: `${addDays(today, inDays)}T${at}`, timeZone: ctx.workspace.timeZone }
  await scheduleRelease(ctx, { releaseId, expectedFingerprint, ...time })
}
