import { mergeDocument } from '@/lib/editing/documents/merge-document'
import { operation } from '@/lib/identity/access/operation'
import { pagingSchema } from '@/lib/platform/paging'
import { isRefusal } from '@/lib/platform/refusal'
import { releaseIdSchema } from '@/lib/publishing/releases/find-release'
import { listReleaseItems } from '@/lib/publishing/releases/list-release-items'
import type { PageOutcomes } from './page-outcomes'

/** Each merge is a save of its own, so one call takes only as many as fit well within a request's time. */
const MERGES_PER_CALL = 50

const OVERLAPS = 'Both changed the same passage, so someone must choose what to keep.'

/**
 * Brings the change to its base into each page of a release that merges cleanly, and leaves the others as they are. Call
 * it again with `nextCursor` for the rest. A merge is an edit and arms nothing, so it names no fingerprint.
 */
export const mergeReleaseItems = operation({
  input: releaseIdSchema.extend({ cursor: pagingSchema.shape.cursor }),
  desk: 'action',
  async run(ctx, { releaseId, cursor }): Promise<PageOutcomes & { nextCursor: string | null }> {
    const page = await listReleaseItems(ctx, { releaseId, only: 'base_changed', limit: MERGES_PER_CALL, cursor })
    const reasons: PageOutcomes['reasons'] = []
    for (const { documentId, title, offeredVersionId } of page.items) {
      try {
        await mergeDocument(ctx, { documentId, release: releaseId, expectedVersionId: offeredVersionId ?? '' })
      } catch (error) {
        if (!isRefusal(error)) throw error
        reasons.push({ documentId, title, reason: error.details.conflicts ? OVERLAPS : error.sentence })
      }
    }
    return { done: page.items.length - reasons.length, skipped: reasons.length, reasons, nextCursor: page.nextCursor }
  },
})
