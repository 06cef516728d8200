import { z } from 'zod'
import type { Context } from '@/lib/access/context'
import { requireMay } from '@/lib/access/permissions'
import { findDocument, lockDocument, requireCurrentVersion, type DocumentState } from '@/lib/content/document-state'
import { Refusal } from '@/lib/core/refusal'
import { idSchema } from '@/lib/core/schemas'
import { databaseNow } from '@/lib/db/clock'
import type { Queryable } from '@/lib/db/sql'
import { resolveTime, timeFields, type ResolvedTime } from '@/lib/time/time-input'
import { armAt } from './arm'
import { requireInOrder } from './armable'
import { requireSchedule } from './get-schedule'
import type { ScheduleView } from './schedule-view'
import { requireSchedulingOn } from './scheduling-off'
import { removal } from './targets'

const { publishAt: unpublishAt, ...wallTimeFields } = timeFields

export const scheduleUnpublishSchema = z.strictObject({
  documentId: idSchema,
  unpublishAt,
  ...wallTimeFields,
  expectedVersionId: idSchema.optional().describe('If it is given and is no longer current, nothing is scheduled'),
})

export type ScheduleUnpublishInput = z.output<typeof scheduleUnpublishSchema>

/** Arms a takedown of whichever version is live at an instant. A document that has one already has it moved. */
export function scheduleUnpublish(ctx: Context, input: ScheduleUnpublishInput): Promise<ScheduleView> {
  return ctx.db.transaction(async (tx) => {
    const document = await lockDocument(tx, ctx, input.documentId)
    const time = await requireTakedownTime(tx, ctx, document, input)
    await armAt(tx, ctx, [document], { kind: 'unpublish', time, target: removal })
    return requireSchedule(tx, ctx, document, 'unpublish')
  })
}

/** What that would schedule, or the refusal that it would meet. */
export async function previewUnpublish(
  ctx: Context,
  input: ScheduleUnpublishInput,
): Promise<{ title: string; unpublishAt: string; needsApproval: boolean }> {
  const document = await findDocument(ctx.db.client, ctx, input.documentId)
  const { at } = await requireTakedownTime(ctx.db.client, ctx, document, input)
  const needsApproval = document.collection.requireSecondApprover
  return { title: document.current.title, unpublishAt: at.toISOString(), needsApproval }
}

async function requireTakedownTime(
  db: Queryable,
  ctx: Context,
  document: DocumentState,
  input: ScheduleUnpublishInput,
): Promise<ResolvedTime> {
  requireMay(ctx, 'publish', document.collection)
  requireSchedulingOn(ctx)
  requireCurrentVersion(document, input.expectedVersionId ?? document.current.id)
  if (!document.live && Object.keys(document.pending).length === 0) {
    throw new Refusal('INVALID_TRANSITION', 'This page is neither live nor scheduled. Publish or schedule it first.')
  }
  const time = resolveTime(
    { ...input, publishAt: input.unpublishAt },
    { now: await databaseNow(db), defaultZone: ctx.workspace.timeZone, field: 'unpublishAt' },
  )
  requireInOrder(document, 'unpublish', time)
  return time
}
