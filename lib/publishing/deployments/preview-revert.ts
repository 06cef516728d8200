import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { offsetSchema, pageAtOffset } from '@/lib/platform/paging'
import { deploymentIdSchema } from './deployments'
import { revertDeployment, revertSchema, type Revert } from './revert'

export const previewRevertSchema = deploymentIdSchema.extend({
  cursor: offsetSchema.optional(),
})

export const revertPreviewSchema = revertSchema.extend({
  total: z.int().describe('How many items there are. items is one page of them, the skipped ones first'),
  nextCursor: z.string().nullable(),
})

export type RevertPreview = z.output<typeof revertPreviewSchema>

/** A dry run, a page at a time. */
export async function previewRevert(ctx: Context, input: z.output<typeof previewRevertSchema>): Promise<RevertPreview> {
  return pageOfRevert(await revertDeployment(ctx, { deploymentId: input.deploymentId, dryRun: true }), input.cursor)
}

export function pageOfRevert(revert: Revert, cursor = 0): RevertPreview {
  const items = revert.items.toSorted((a, b) => Number(b.outcome === 'skipped') - Number(a.outcome === 'skipped'))
  return { ...revert, ...pageAtOffset(items, cursor) }
}
