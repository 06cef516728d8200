import { z } from 'zod'
import { findDocument } from '@/lib/content/documents/document-state'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { requireMay } from '@/lib/identity/access/permissions'
import { fragment, ifGiven, sql, type Fragment } from '@/lib/platform/db/sql'
import { idSchema, instantSchema } from '@/lib/platform/schemas'
import { wantsApproval } from '@/lib/publishing/schedules/approval-sql'
import { isVisibleSchedule, titleConcerned } from '@/lib/publishing/schedules/schedule-sql'
import { browseReleases } from './list-releases'

const PARTNERS_LISTED = 20

/** Names a release, one page's publication or, with neither id, every publication of the slot that is in no release. */
export const partnerSchema = z.strictObject({
  releaseId: idSchema.optional(),
  documentId: idSchema.optional(),
  expectedFingerprint: idSchema,
})

export interface TakedownPartner {
  partner: z.output<typeof partnerSchema>
  /** The release's name or the page's title. Null for several pages. */
  name: string | null
  pages: number
  /** It is suspended, and will hold the takedown until someone confirms it. */
  isSuspended: boolean
  requireSecondApprover: boolean
}

/** Picks the publications of a slot that are in no release and are the actor's to publish: all, or that of one page. */
export function ofPublicationsAt(ctx: Context, at: Date, documentId?: string): Fragment {
  return fragment(
    (s) => sql`${isVisibleSchedule(s, ctx)} AND ${s}.kind = 'publish' AND ${s}.trigger = 'instant'
      AND ${s}.due_at = ${at}::timestamp AND ${ifGiven(documentId, (id) => sql`${s}.document_id::text = ${id}`)}`,
  )
}

/** An aggregate that changes when a schedule joins or leaves a group of them, or its version or its state changes. */
export const groupFingerprint = fragment(
  (s) =>
    sql`encode(sha256(convert_to(string_agg(concat(${s}.target_id, ${s}.state), ',' ORDER BY ${s}.target_id), 'UTF8')), 'hex')`,
)

/** What a page's takedown could be tied to at an instant: each release, then all other publications, then each of those. */
export const listTakedownPartners = operation({
  input: z.strictObject({ documentId: idSchema, unpublishAt: instantSchema }),
  desk: 'query',
  async run(ctx, { documentId, unpublishAt }): Promise<TakedownPartner[]> {
    const document = await findDocument(ctx.db.client, ctx, documentId)
    requireMay(ctx, 'publish', document.collection)

    const { items } = await browseReleases(ctx, { state: 'dated', publishAt: unpublishAt, limit: PARTNERS_LISTED })
    const releases = items
      .filter(({ actions, itemCount, removals }) => actions.edit && !actions.edit.unavailable && itemCount > removals)
      .filter(({ id, atOnce }) => !atOnce && !document.releases.some((each) => each.id === id))
      .map(({ id, fingerprint, name, itemCount, state, requireSecondApprover }) => ({
        partner: { releaseId: id, expectedFingerprint: fingerprint },
        name,
        pages: itemCount,
        isSuspended: state === 'needs_reconfirm',
        requireSecondApprover,
      }))

    const publications = await ctx.db.client.$queryRaw<TakedownPartner[]>`
      SELECT json_strip_nulls(json_build_object('documentId', document_id, 'expectedFingerprint', fingerprint)) AS partner,
        CASE WHEN document_id IS NOT NULL THEN ${titleConcerned('listed')} END AS name, pages, "isSuspended", "requireSecondApprover"
      FROM (
        SELECT document_id, min(version_id::text)::uuid AS version_id, count(*)::int AS pages, ${groupFingerprint('s')} AS fingerprint,
          bool_or(state = 'needs_reconfirm') AS "isSuspended", bool_or(${wantsApproval('s')}) AS "requireSecondApprover"
        FROM schedules s WHERE ${ofPublicationsAt(ctx, new Date(unpublishAt))('s')} AND document_id <> ${document.id}::uuid
        GROUP BY ROLLUP (document_id) HAVING document_id IS NOT NULL OR count(*) > 1
        ORDER BY document_id NULLS FIRST LIMIT ${PARTNERS_LISTED}
      ) listed ORDER BY document_id NULLS FIRST`
    return [...releases, ...publications]
  },
})
