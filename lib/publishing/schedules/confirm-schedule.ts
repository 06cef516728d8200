import { z } from 'zod'
import {
  lockDocument,
  requireCurrentVersion,
  requireLiveVersion,
  type DocumentState,
} from '@/lib/content/documents/document-state'
import { SCHEDULE_KINDS, type ScheduleKind } from '@/lib/content/documents/pending'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { requireMay } from '@/lib/identity/access/permissions'
import type { Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema } from '@/lib/platform/schemas'
import { whyNotOwn } from './approval-wording'
import { approve } from './approve'
import { arm } from './arm'
import { ERASES_CORRECTION, requirePublishable } from './armable'
import { requireUnchanged, shownFields } from './as-shown'
import { requireSchedule, scheduleIdSchema } from './get-schedule'
import { ofKind } from './schedule-sql'
import { scheduleViewSchema, type ScheduleView } from './schedule-view'
import { requireSchedulingOn } from './scheduling-off'
import { takesCurrent } from './situation'
import { currentVersion, keptVersion, type Target } from './targets'

export const expectedLiveSchema = idSchema
  .nullish()
  .describe('The live version that the actor saw, or null for none. If it is given and has changed, nothing is done')

export const shownScheduleSchema = scheduleIdSchema.extend({
  expectedVersionId: idSchema.describe(
    "The current version. To approve a correction or a kept version, the schedule's own versionId",
  ),
  ...shownFields,
  expectedLiveVersionId: expectedLiveSchema,
})

export const confirmScheduleSchema = shownScheduleSchema.extend({
  keepScheduledVersion: z
    .boolean()
    .optional()
    .describe('Arms the version that was scheduled, and not the current one. Later versions then leave it armed'),
})

export type ShownSchedule = Omit<z.output<typeof confirmScheduleSchema>, 'expectedVersionId'> & {
  expectedVersionId?: string
}

/** A confirmation either approves a request as it stands, or arms a version anew. */
export type Confirmation = { approves: ScheduleView } | { arms: Target; kind: ScheduleKind }

/** Arms a suspended schedule on the version just reviewed, or approves a request. The instant stays, even if past. */
export const confirmSchedule = operation({
  input: confirmScheduleSchema,
  output: scheduleViewSchema,
  http: {
    method: 'POST',
    path: '/documents/{documentId}/schedule/confirm',
    summary: 'Arm a suspended schedule, or approve a request as the second person',
    input: confirmScheduleSchema.omit({ kind: true }),
  },
  desk: 'action',
  run(ctx, input: ShownSchedule): Promise<ScheduleView> {
    return ctx.db.transaction(async (tx) => {
      const document = await lockDocument(tx, ctx, input.documentId)
      requireMay(ctx, 'publish', document.collection)
      requireSchedulingOn(ctx)
      const correctionId = document.pending.correct?.version?.id
      const kind = input.kind ?? (correctionId && correctionId === input.expectedVersionId ? 'correct' : 'publish')
      const schedule = await requireSchedule(tx, ctx, document, kind)
      requireAsShown(document, schedule, input)
      await confirm(tx, ctx, [confirmationOf(document, schedule, input)])
      return requireSchedule(tx, ctx, document, kind)
    })
  },
})

/** Refuses if the document was saved or corrected, or its schedule changed, since the actor saw it. */
export function requireAsShown(document: DocumentState, schedule: ScheduleView, shown: ShownSchedule): void {
  const { expectedVersionId } = shown
  const namesOwn = !takesCurrent(schedule) && expectedVersionId === schedule.versionId
  if (expectedVersionId !== undefined && !namesOwn) {
    if (schedule.kind === 'correct') {
      throw new Refusal('STALE_VERSION', 'That is not the correction that is waiting. Look at this one first.')
    }
    requireCurrentVersion(document, expectedVersionId)
  }
  requireLiveVersion(document, shown.expectedLiveVersionId)
  requireUnchanged(schedule, shown)
}

/** What confirming a schedule that is as it was shown would do. */
function confirmationOf(document: DocumentState, schedule: ScheduleView, shown: ShownSchedule): Confirmation {
  const { kind, state, kept, removes, versionId } = schedule
  const namesOwn = shown.expectedVersionId === versionId
  const keeps = Boolean(shown.keepScheduledVersion) || (kept && namesOwn)

  if (kind === 'publish' && (state === 'needs_reconfirm' || !(keeps || namesOwn))) {
    const target = keeps ? keptVersion(document) : currentVersion(document)
    requirePublishable(document, target)
    return { arms: target, kind }
  }
  if (state === 'armed') {
    const by = schedule.lastAuthorizedBy.name
    throw new Refusal('INVALID_TRANSITION', `${by} has already authorized this, so it needs no confirming.`)
  }
  if (schedule.ownRequest) throw new Refusal('FORBIDDEN', whyNotOwn(schedule))
  if (schedule.revertsId) {
    throw new Refusal('INVALID_TRANSITION', 'This is part of an undo, which is approved whole, from its deployment.')
  }
  if (state === 'needs_approval') return { approves: schedule }
  return { arms: { id: document.id, versionId: removes ? null : versionId }, kind }
}

/** The same for one of many. It erases no correction unless the caller shows, by naming it, that they know of it. */
export function confirmationInSelection(
  document: DocumentState,
  schedule: ScheduleView,
  shown: ShownSchedule,
): Confirmation {
  const confirmation = confirmationOf(document, schedule, shown)
  const armsText = 'arms' in confirmation && confirmation.kind === 'publish'
  if (armsText && document.isCorrected && shown.expectedLiveVersionId === undefined) {
    throw new Refusal('INVALID_TRANSITION', ERASES_CORRECTION)
  }
  return confirmation
}

/** Carries out confirmations whose documents are locked. */
export async function confirm(tx: Queryable, ctx: Context, confirmations: Confirmation[]): Promise<void> {
  for (const kind of SCHEDULE_KINDS) {
    const targets = confirmations.flatMap((each) => ('arms' in each && each.kind === kind ? [each.arms] : []))
    await arm(tx, ctx, 'schedule.confirmed', { kind, targets })
    const approved = confirmations.flatMap((each) =>
      'approves' in each && each.approves.kind === kind ? [{ id: each.approves.documentId }] : [],
    )
    if (approved.length > 0) await approve(tx, ctx, ofKind(kind, approved))
  }
}
