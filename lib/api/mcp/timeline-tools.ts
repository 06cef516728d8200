import { z } from 'zod'
import { listChangesInPool } from '@/lib/content/diff/in-pool'
import { textChangeSchema } from '@/lib/content/diff/list-changes'
import { overlapSchema } from '@/lib/content/diff/merge-content'
import { findDocument } from '@/lib/content/documents/document-state'
import { documentStandingSchema } from '@/lib/content/documents/document-view'
import { getVersion } from '@/lib/content/documents/versions'
import { findStop } from '@/lib/editing/documents/find-stop'
import { getTimeline, timelineStopSchema } from '@/lib/editing/documents/get-timeline'
import { mergeDocument, previewMerge } from '@/lib/editing/documents/merge-document'
import { pagingSchema } from '@/lib/platform/paging'
import { idSchema } from '@/lib/platform/schemas'
import { releaseIdSchema } from '@/lib/publishing/releases/find-release'
import { itemViewSchema, requireItem } from '@/lib/publishing/releases/item-view'
import { ofItem } from '@/lib/publishing/releases/write-items'
import { changesSchema, pageOfChanges } from './page-of-changes'
import { confirmField, MOST_ITEMS, offsetField, requirePreviewToPage, tool, type Tool } from './tool'

export const TIMELINE_TOOLS: Tool[] = [
  tool({
    name: 'read_timeline',
    description:
      "Gives a page's live version, its pending changes in order of time, and its draft. To read or edit a release's " +
      'version, pass its releaseId as release to read_page or edit_page. Where baseChanged is true, use merge_page.',
    effect: 'reads',
    input: getTimeline.input,
    output: z.object({ items: z.array(timelineStopSchema) }),
    run: async (ctx, input) => ({ items: await getTimeline(ctx, input) }),
  }),
  tool({
    name: 'show_release_diff',
    description:
      'Shows, word by word, what readers would see a release change in one page. Read every change before confirming: ' +
      'pass nextCursor as cursor until it is null.',
    effect: 'reads',
    input: releaseIdSchema.extend({ documentId: idSchema, cursor: pagingSchema.shape.cursor }),
    output: changesSchema.extend({ item: itemViewSchema }),
    async run(ctx, { releaseId, documentId, cursor }) {
      const { client } = ctx.db
      const document = await findDocument(client, ctx, documentId)
      const { baseId, previousId, hasChangedBase } = await findStop(client, ctx, document, { release: releaseId })
      const item = await requireItem(client, ctx, ofItem(releaseId, document.id))
      const { offeredVersionId: versionId, previousVersionId } = item
      const from = previousVersionId ? { fromVersionId: previousVersionId } : { whole: true as const }
      const atRisk = hasChangedBase && baseId && previousId ? { fromVersionId: baseId, toVersionId: previousId } : null
      const comparison = versionId ? { ...from, toVersionId: versionId } : null
      return { item, ...(await pageOfChanges(ctx, { documentId, versionId, atRisk, comparison }, cursor)) }
    },
  }),
  tool({
    name: 'merge_page',
    description:
      "Brings the change to what comes before a draft, or a release's version, into it. Like any edit, that suspends what " +
      'was to publish it. Without confirm it only previews. Where both changed the same passage, ask the user what to keep, ' +
      "and give a choice for each of the conflicts, with the preview's previousVersionId.",
    effect: 'publishes',
    input: mergeDocument.input.extend({ confirm: confirmField, cursor: offsetField }),
    output: z.object({
      dryRun: z.boolean(),
      previousVersionId: z.string().nullable().describe('The version whose change is brought in'),
      changes: z.array(textChangeSchema).describe('What comes in without a conflict'),
      conflicts: z.array(overlapSchema),
      totalChanges: z.int(),
      totalConflicts: z.int(),
      nextCursor: z.string().nullable().describe('For more of both'),
      document: documentStandingSchema.nullable().describe('Null for a preview'),
    }),
    async run(ctx, { confirm = false, cursor, choices, ...input }) {
      requirePreviewToPage(confirm, cursor)
      const { content, overlaps, previousVersionId } = await previewMerge(ctx, input)
      const ours = await getVersion(ctx, { documentId: input.documentId, versionId: input.expectedVersionId })
      const changes = await listChangesInPool(ctx.workspace.id, ours, content)
      const [start, end] = [Number(cursor ?? 0), Number(cursor ?? 0) + MOST_ITEMS]
      return {
        dryRun: !confirm,
        previousVersionId,
        changes: changes.slice(start, end),
        conflicts: overlaps.slice(start, end),
        totalChanges: changes.length,
        totalConflicts: overlaps.length,
        nextCursor: !confirm && end < Math.max(changes.length, overlaps.length) ? String(end) : null,
        document: confirm ? await mergeDocument(ctx, { ...input, choices }) : null,
      }
    },
  }),
]
