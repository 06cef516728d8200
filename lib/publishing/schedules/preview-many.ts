import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { offsetSchema, pageAtOffset } from '@/lib/platform/paging'
import { idSchema } from '@/lib/platform/schemas'
import { bulkResultSchema, scheduleMany, scheduleManySchema, type BulkItem, type BulkResult } from './schedule-many'

const requestSchema = scheduleManySchema.omit({ dryRun: true, expectedVersions: true, expectedFingerprint: true })

export const bulkPreviewSchema = bulkResultSchema.extend({
  total: z
    .int()
    .describe('How many items there are. items is one page of them, the skipped ones first, then those with omissions'),
  nextCursor: z.string().nullable(),
})

export type BulkPreview = z.output<typeof bulkPreviewSchema>

/**
 * A dry run, a page at a time and skipped pages first. For a set of 100,000 the whole outcome is some 20 MB, and the
 * versions to send back would not fit in a server action's body, so a screen confirms by the fingerprint.
 */
export const previewMany = operation({
  input: requestSchema.extend({
    outcome: z.enum(['scheduled', 'skipped']).optional(),
    cursor: offsetSchema.optional(),
  }),
  desk: 'action',
  async run(ctx, input): Promise<BulkPreview> {
    const { outcome, cursor, ...request } = input
    return pageOfResult(await scheduleMany(ctx, { ...request, dryRun: true, leavesSkipped: true }), { outcome, cursor })
  },
})

export function pageOfResult(
  result: BulkResult,
  { outcome, cursor = 0 }: { outcome?: BulkItem['outcome']; cursor?: number },
): BulkPreview {
  const outcomes = outcome ? [outcome] : ['skipped', 'scheduled']
  const items = outcomes.flatMap((each) => {
    const alike = result.items.filter((item) => item.outcome === each)
    return [...alike.filter(({ omissions }) => omissions), ...alike.filter(({ omissions }) => !omissions)]
  })
  return { ...result, ...pageAtOffset(items, cursor) }
}

export const scheduleAsPreviewed = operation({
  input: requestSchema.extend({ expectedFingerprint: idSchema }),
  desk: 'action',
  async run(ctx, input): Promise<Pick<BulkResult, 'publishAt' | 'scheduled' | 'releaseId'>> {
    const { publishAt, scheduled, releaseId } = await scheduleMany(ctx, {
      ...input,
      dryRun: false,
      leavesSkipped: true,
    })
    return { publishAt, scheduled, releaseId }
  },
})
