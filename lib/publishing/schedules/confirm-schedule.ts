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
import { idSchema, instantSchema } from '@/lib/platform/schemas'
import { approveRequests } from './approve-requests'
import { arm } from './arm'
import { requireUnchanged, shownFields } from './as-shown'
import { requireAction, type ActionName } from './available-actions'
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

/** A confirmation either approves a request as it stands, or arms a version again. */
export type Confirmation = { approves: ScheduleView } | { arms: Target; kind: ScheduleKind }

/** Arms a suspended schedule on the version just reviewed, or approves a request. The instant stays, even if past. */
export const confirmSchedule = operation({
  input: confirmScheduleSchema,
  output: scheduleViewSchema,
  http: {
    method: 'POST',
    path: '/documents/{documentId}/schedule/confirm',
    summary: 'Arm a suspended schedule, or approve a request as the second person',
    description: 'The schedule keeps its instant.',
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
      await applyConfirmations(tx, ctx, [confirmationOf(document, schedule, input)])
      return requireSchedule(tx, ctx, document, kind)
    })
  },
})

export const approveTakedown = operation({
  input: shownScheduleSchema
    .omit({ kind: true })
    .partial({ expectedVersionId: true })
    .extend({ expectedUnpublishAt: instantSchema.optional().describe('Another name for expectedPublishAt') }),
  output: scheduleViewSchema,
  http: {
    method: 'POST',
    path: '/documents/{documentId}/unpublish-schedule/confirm',
    summary: 'Approve a takedown as the second person',
  },
  run: (ctx, { expectedUnpublishAt, ...input }): Promise<ScheduleView> =>
    confirmSchedule(ctx, { expectedPublishAt: expectedUnpublishAt, ...input, kind: 'unpublish' }),
})

export const approveCorrection = operation({
  input: shownScheduleSchema.pick({ documentId: true, expectedVersionId: true, expectedFingerprint: true }),
  output: scheduleViewSchema,
  http: {
    method: 'POST',
    path: '/documents/{documentId}/corrections/pending/confirm',
    summary: 'Approve a correction as the second person',
    description:
      "expectedVersionId is the correction's own versionId. confirmSchedule with that version does the same.",
  },
  run: (ctx, input): Promise<ScheduleView> => confirmSchedule(ctx, { ...input, kind: 'correct' }),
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
function confirmationOf(
  document: DocumentState,
  schedule: ScheduleView,
  shown: ShownSchedule,
  inSelection = false,
): Confirmation {
  const { kind, kept, removes, versionId } = schedule
  const namesOwn = shown.expectedVersionId === versionId
  const keeps = Boolean(shown.keepScheduledVersion) || (kept && namesOwn)
  const action = actionMeant(schedule, { keeps, namesOwn })
  requireAction(schedule, action, { inSelection })
  if (action === 'approve') return { approves: schedule }
  if (kind === 'publish') return { arms: keeps ? keptVersion(document) : currentVersion(document), kind }
  return { arms: { id: document.id, versionId: removes ? null : versionId }, kind }
}

/** One call stands for four actions, which the version that it names tells apart. */
function actionMeant(
  { actions }: ScheduleView,
  { keeps, namesOwn }: { keeps: boolean; namesOwn: boolean },
): ActionName {
  if (actions.keep && keeps) return 'keep'
  if (actions.replace && !keeps && !namesOwn) return 'replace'
  return actions.approve ? 'approve' : 'confirm'
}

/** What confirming one schedule of a selection would do. It erases a correction only if the caller names the live version. */
export function confirmationInSelection(
  document: DocumentState,
  schedule: ScheduleView,
  shown: ShownSchedule,
): Confirmation {
  return confirmationOf(document, schedule, shown, shown.expectedLiveVersionId === undefined)
}

/** Carries out confirmations whose documents are locked. */
export async function applyConfirmations(tx: Queryable, ctx: Context, confirmations: Confirmation[]): Promise<void> {
  for (const kind of SCHEDULE_KINDS) {
    const targets = confirmations.flatMap((each) => ('arms' in each && each.kind === kind ? [each.arms] : []))
    await arm(tx, ctx, 'schedule.confirmed', { kind, targets })
    const approved = confirmations.flatMap((each) =>
      'approves' in each && each.approves.kind === kind ? [{ id: each.approves.documentId }] : [],
    )
    if (approved.length > 0) await approveRequests(tx, ctx, ofKind(kind, approved))
  }
}
