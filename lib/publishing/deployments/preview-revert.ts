import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { offsetSchema, pageAtOffset } from '@/lib/platform/paging'
import { deploymentIdSchema } from './deployments'
import { revertDeployment, revertSchema, type Revert } from './revert'

export const revertPreviewSchema = revertSchema.extend({
  total: z.int().describe('How many items there are. items is one page of them, the skipped ones first'),
  nextCursor: z.string().nullable(),
})

export type RevertPreview = z.output<typeof revertPreviewSchema>

/** An undo's dry run for the desk, with one page of its items. */
export const previewRevert = operation({
  input: deploymentIdSchema.extend({ cursor: offsetSchema.optional() }),
  desk: 'query',
  async run(ctx, input): Promise<RevertPreview> {
    return pageOfRevert(await revertDeployment(ctx, { deploymentId: input.deploymentId, dryRun: true }), input.cursor)
  },
})

/** An undo whose answer holds only the first page of its items. */
export const revertAsPreviewed = operation({
  input: revertDeployment.input,
  desk: 'action',
  async run(ctx, input): Promise<RevertPreview> {
    return pageOfRevert(await revertDeployment(ctx, input))
  },
})

export function pageOfRevert(revert: Revert, cursor = 0): RevertPreview {
  const items = revert.items.toSorted((a, b) => Number(b.outcome === 'skipped') - Number(a.outcome === 'skipped'))
  return { ...revert, ...pageAtOffset(items, cursor) }
}
