import type { Context } from '@/lib/access/context'
import { requireMay } from '@/lib/access/permissions'
import { findDocument, type DocumentState } from '@/lib/content/document-state'
import type { DocumentId } from '@/lib/content/get-document'
import { Refusal } from '@/lib/core/refusal'
import type { Queryable } from '@/lib/db/sql'
import { readSchedules, type ScheduleView } from './schedule-view'

export async function getSchedule(ctx: Context, { documentId }: DocumentId): Promise<ScheduleView> {
  const document = await findDocument(ctx.db.client, ctx, documentId)
  requireMay(ctx, 'publish', document.collection)
  return requireSchedule(ctx.db.client, ctx, document)
}

export async function requireSchedule(db: Queryable, ctx: Context, document: DocumentState): Promise<ScheduleView> {
  const [schedule] = await readSchedules(db, ctx, [document.id])
  if (!schedule) throw noSchedule(document)
  return schedule
}

export function noSchedule(document: DocumentState): Refusal {
  const why = document.current.status === 'published' ? 'it has already gone live' : 'it may have been cancelled'
  return new Refusal('NOT_FOUND', `This document has no schedule: ${why}.`, { missing: 'schedule' })
}
