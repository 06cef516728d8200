import { z } from 'zod'
import { lockDocument, requireCurrentVersion } from '@/lib/content/documents/document-state'
import { operation } from '@/lib/identity/access/operation'
import { requireMay } from '@/lib/identity/access/permissions'
import { hasBuiltSite } from '@/lib/platform/config/config'
import { databaseNow } from '@/lib/platform/db/clock'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema } from '@/lib/platform/schemas'
import { armAt, atOnce } from './arm'
import { replacedFields, requireScheduleAsShown } from './as-shown'
import { requireSchedule } from './get-schedule'
import { requirePublishable } from './obstacles'
import { redateSchema, withRedate } from './redate'
import { scheduleViewSchema, type ScheduleView } from './schedule-view'
import { requireSchedulingOn } from './scheduling-off'
import { currentVersion, following, previousVersionSchema } from './targets'
import { waitsFor } from './waits-for'

export const requestPublish = operation({
  input: z.strictObject({
    documentId: idSchema,
    expectedVersionId: idSchema,
    previousVersionId: previousVersionSchema,
    ...replacedFields,
    redate: redateSchema,
  }),
  output: scheduleViewSchema,
  http: {
    method: 'POST',
    path: '/documents/{documentId}/schedule/request',
    summary: 'Ask for a version to go out as soon as a second person approves it',
  },
  desk: 'action',
  run(ctx, input): Promise<ScheduleView> {
    return ctx.db.transaction(async (tx) => {
      const document = await lockDocument(tx, ctx, input.documentId)
      const { collection } = document
      requireMay(ctx, 'publish', collection)
      requireSchedulingOn(ctx)
      requireCurrentVersion(document, input.expectedVersionId)
      await requireScheduleAsShown(tx, ctx, { document, kind: 'publish' }, input)
      requirePublishable(document)
      if (waitsFor(hasBuiltSite(ctx), collection) !== 'approval') {
        throw new Refusal('INVALID_TRANSITION', `${collection.name} needs no second approver. Publish it now instead.`)
      }
      const time = atOnce(ctx, await databaseNow(tx))
      const target = withRedate(document, following(currentVersion(document), input), input.redate)
      await armAt(tx, ctx, [document], { kind: 'publish', time, target: () => target })
      return requireSchedule(tx, ctx, document)
    })
  },
})
