import { isDeepStrictEqual } from 'node:util'
import type { ReviewedVersion } from '@/lib/content/documents/document-state'
import { lacksReview, whyUnpublishable } from '@/lib/content/documents/status'
import { setStatus } from '@/lib/editing/documents/set-status'
import { collectionJson } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { forbidIf } from '@/lib/identity/access/permissions'
import { batches, PAGES_PER_STATEMENT } from '@/lib/platform/batches'
import type { Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import {
  currentVersionChange,
  runAfterHooks,
  runBeforeHooks,
  type StatusChange,
} from '@/lib/publishing/deployments/status-hooks'
import {
  findRelease,
  lockWholeRelease,
  shownReleaseSchema,
  whyNotOwnRelease,
} from '@/lib/publishing/releases/find-release'
import { checkedItems, ITEM_FILTERS } from '@/lib/publishing/releases/readiness'
import { ofRelease } from '@/lib/publishing/schedules/schedule-sql'
import type { PageOutcomes } from './page-outcomes'

/** Approves each version of a release that is below its review rule. It arms nothing, and no hook runs under a lock. */
export const approveReleaseItems = operation({
  input: shownReleaseSchema,
  desk: 'action',
  async run(ctx, input): Promise<PageOutcomes> {
    const { client } = ctx.db
    const release = await findRelease(client, ctx, input.releaseId)
    forbidIf(whyNotOwnRelease(ctx, release))
    const asks = ctx.config.hooks.beforeStatusChange && release.fingerprint === input.expectedFingerprint
    const asked = asks ? approvalsOf(await readUnreviewed(client, release.id)) : undefined
    const objections = await runBeforeHooks(ctx, asked ?? [])

    const { approved, reasons } = await ctx.db.transaction(async (tx) => {
      await lockWholeRelease(tx, ctx, input)
      const pages = await readUnreviewed(tx, release.id)
      if (asked && !isDeepStrictEqual(approvalsOf(pages), asked)) {
        throw new Refusal('CONFLICT', 'Some of these pages changed meanwhile. Look at them again first.')
      }
      const whySkipped = (page: ReviewedVersion): string | undefined =>
        whyNoApproval(page) ?? objections.get(page.current.id)
      const approved = pages.filter((page) => !whySkipped(page))
      for (const batch of batches(approved, PAGES_PER_STATEMENT)) await setStatus(tx, ctx, batch, 'approved')
      const reasons = pages.flatMap((page) => {
        const reason = whySkipped(page)
        return reason ? { documentId: page.id, title: page.current.title, reason } : []
      })
      return { approved, reasons }
    })
    await runAfterHooks(ctx, approvalsOf(approved))
    return { done: approved.length, skipped: reasons.length, reasons: reasons.slice(0, LIMITS.listItems) }
  },
})

/** The release's unreviewed pages, each with the version that the release offers as its `current`. */
function readUnreviewed(db: Queryable, releaseId: string): Promise<ReviewedVersion[]> {
  return db.$queryRaw`
    SELECT document_id AS id, (SELECT ${collectionJson('c')} FROM collections c WHERE c.id = item.collection_id) AS collection,
      (SELECT json_build_object('id', id, 'status', status, 'path', path, 'title', title) FROM versions WHERE id = offered_id) AS current
    FROM ${checkedItems(ofRelease(releaseId))} item WHERE ${ITEM_FILTERS.unreviewed} ORDER BY document_id`
}

/** Why approving a version would not let it go out. */
function whyNoApproval({ current: { status }, collection }: ReviewedVersion): string | null {
  return lacksReview(status, collection) ? null : whyUnpublishable(status, collection)
}

function approvalsOf(pages: ReviewedVersion[]): StatusChange[] {
  return pages.filter((page) => !whyNoApproval(page)).flatMap((page) => currentVersionChange(page, 'approved'))
}
