import { z } from 'zod'
import {
  lockDocument,
  requireCurrentVersion,
  requireLiveVersion,
  type DocumentState,
} from '@/lib/content/documents/document-state'
import { operation } from '@/lib/identity/access/operation'
import { requireMay } from '@/lib/identity/access/permissions'
import { databaseNow } from '@/lib/platform/db/clock'
import { idSchema } from '@/lib/platform/schemas'
import { resolveTime, timeFields } from '@/lib/platform/time/time-input'
import { armAt } from './arm'
import { replacedFields, requireScheduleAsShown } from './as-shown'
import { expectedLiveSchema } from './confirm-schedule'
import { requireSchedule } from './get-schedule'
import { requirePublishable } from './obstacles'
import { redateSchema, withRedate } from './redate'
import { scheduleViewSchema, type ScheduleView } from './schedule-view'
import { requireSchedulingOn } from './scheduling-off'
import { currentVersion, following, keptVersion, previousVersionSchema, type Target } from './targets'

export const schedulePublishSchema = z.strictObject({
  documentId: idSchema,
  expectedVersionId: idSchema,
  expectedLiveVersionId: expectedLiveSchema,
  previousVersionId: previousVersionSchema,
  ...replacedFields,
  ...timeFields,
  redate: redateSchema,
})

/** Arms the version that the actor saw for an instant. A document that has a schedule already is rescheduled. */
export const schedulePublish = operation({
  input: schedulePublishSchema,
  output: scheduleViewSchema,
  http: { method: 'PUT', path: '/documents/{documentId}/schedule', summary: 'Schedule or reschedule a publication' },
  desk: 'action',
  run(ctx, input): Promise<ScheduleView> {
    return ctx.db.transaction(async (tx) => {
      const document = await lockDocument(tx, ctx, input.documentId)
      requireMay(ctx, 'publish', document.collection)
      requireSchedulingOn(ctx)
      requireCurrentVersion(document, input.expectedVersionId)
      await requireScheduleAsShown(tx, ctx, { document, kind: 'publish' }, input)
      requireLiveVersion(document, input.expectedLiveVersionId)
      requirePublishable(document, versionToSchedule(document))
      const time = resolveTime(input, { now: await databaseNow(tx), defaultZone: ctx.workspace.timeZone })
      const target = withRedate(document, following(versionToSchedule(document), input), input.redate)
      await armAt(tx, ctx, [document], { kind: 'publish', time, target: () => target })
      return requireSchedule(tx, ctx, document)
    })
  },
})

/** The version that scheduling a document arms: the kept one if there is one, and otherwise the current one. */
export function versionToSchedule(document: DocumentState): Target {
  return document.pending.publish?.kept ? keptVersion(document) : currentVersion(document)
}
