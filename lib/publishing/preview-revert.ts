import { z } from 'zod'
import type { Context } from '@/lib/access/context'
import { deploymentIdSchema } from './deployments'
import { revertDeployment, revertSchema, type Revert } from './revert'

const PAGE_SIZE = 50

export const previewRevertSchema = deploymentIdSchema.extend({
  /** A `nextCursor` from the page before. */
  cursor: z.coerce.number<string>().int().min(0).optional(),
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
  const end = cursor + PAGE_SIZE
  const nextCursor = end < items.length ? String(end) : null
  return { ...revert, items: items.slice(cursor, end), total: items.length, nextCursor }
}
