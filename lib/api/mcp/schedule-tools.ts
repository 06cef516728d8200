import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { listSchema } from '@/lib/platform/schemas'
import { selectionSchema } from '@/lib/publishing/schedules/bulk-selection'
import { bulkPreviewSchema, pageOfResult, type BulkPreview } from '@/lib/publishing/schedules/preview-many'
import { reviewedScheduleSchema, reviewSchema, reviewSelection } from '@/lib/publishing/schedules/review-selection'
import { scheduleMany, scheduleManySchema } from '@/lib/publishing/schedules/schedule-many'
import { confirmField, MOST_ITEMS, offsetField, requirePreviewToPage, tool, type Tool } from './tool'

const HOW_TO_SCHEDULE =
  'Give publishAt, or wallTime with timeZone, and a name as release if all of them or none must go out. Without confirm it only previews each page, with the reason for any that ' +
  'it would skip. Show that to the user, then call it again with confirm, and with the fingerprint as ' +
  'expectedFingerprint so that exactly the previewed versions go out.'

const bulkSchema = scheduleManySchema.omit({ ids: true, set: true, sourceIds: true, dryRun: true }).extend({
  confirm: confirmField,
  cursor: offsetField,
})

async function schedule(
  ctx: Context,
  { confirm, cursor, ...request }: z.output<typeof bulkSchema>,
): Promise<BulkPreview> {
  requirePreviewToPage(confirm, cursor)
  const result = await scheduleMany(ctx, { ...request, dryRun: !confirm, pinnedOnly: true })
  const page = pageOfResult(result, { cursor: Number(cursor ?? 0) })
  return confirm ? { ...page, nextCursor: null } : page
}

const reviewedSchema = z.strictObject({
  schedules: listSchema(reviewedScheduleSchema, MOST_ITEMS),
  confirm: confirmField,
})

export const SCHEDULE_TOOLS: Tool[] = [
  tool({
    name: 'schedule_pages_by_id',
    description: `Schedules pages to go live together at one instant. ${HOW_TO_SCHEDULE}`,
    effect: 'publishes',
    input: bulkSchema.extend({ ids: selectionSchema.shape.ids.unwrap() }),
    output: bulkPreviewSchema,
    run: schedule,
  }),
  tool({
    name: 'schedule_pages_by_source_id',
    description: `Schedules the pages that were saved from these git revisions, and not edited since. ${HOW_TO_SCHEDULE}`,
    effect: 'publishes',
    input: bulkSchema.extend({ sourceIds: selectionSchema.shape.sourceIds.unwrap() }),
    output: bulkPreviewSchema,
    run: schedule,
  }),
  tool({
    name: 'confirm_schedules',
    description:
      'Arms suspended schedules again, or approves what someone else has asked for, each at the instant that it has. ' +
      'Read show_diff first, which gives expectedVersionId, and pass its liveVersionId as expectedLiveVersionId and its ' +
      'fingerprint as expectedFingerprint. Without confirm it only previews.',
    effect: 'publishes',
    input: reviewedSchema,
    output: reviewSchema,
    run: (ctx, { schedules, confirm }) => reviewSelection(ctx, { action: 'confirm', schedules, dryRun: !confirm }),
  }),
  tool({
    name: 'cancel_schedules',
    description:
      'Cancels schedules, and keeps the pages. For a takedown, give its kind. To act only on what was previewed, pass ' +
      "each schedule's fingerprint as its expectedFingerprint.",
    effect: 'publishes',
    input: reviewedSchema,
    output: reviewSchema,
    run: (ctx, { schedules, confirm }) => reviewSelection(ctx, { action: 'cancel', schedules, dryRun: !confirm }),
  }),
]
