import { findDocument } from '@/lib/content/documents/document-state'
import { documentIdSchema } from '@/lib/content/documents/read-document'
import { baseOf, differsInBase, previousOf } from '@/lib/content/documents/timeline-sql'
import { operation } from '@/lib/identity/access/operation'
import { requireMay } from '@/lib/identity/access/permissions'
import { hasBuiltSite } from '@/lib/platform/config/config'
import { queryOne, sql } from '@/lib/platform/db/sql'
import { instantSchema } from '@/lib/platform/schemas'
import { versionToSchedule } from '@/lib/publishing/schedules/schedule-publish'
import { waitsFor } from '@/lib/publishing/schedules/waits-for'
import { getTimeline, stopsAfter, type TimelineStop } from './get-timeline'
import { suspendedByPublishing } from './suspended-stops'

/** Where a publication would stand among its page's releases. */
export interface Placement {
  versionId: string
  /** The last version to be up before it, which the operation that publishes it is told. */
  previousVersionId: string | null
  /** The stop that has that version. Null if the page has none, or is off the site. */
  previous: TimelineStop | null
  /** Whether readers still have that version then. */
  previousIsLive: boolean
  /** Its text was not written over that version, and so may erase a change or carry text that is not out. */
  baseChanged: boolean
  /** The releases whose text it has, and which will not be out by then. */
  carries: TimelineStop[]
  /** The later releases that it suspends. */
  suspends: TimelineStop[]
}

interface Row extends Pick<Placement, 'previousVersionId' | 'previousIsLive' | 'baseChanged'> {
  laterIds: string[]
  carriedIds: string[]
}

/** Says what scheduling a page, or with no time publishing it now, would mean for its releases. Null if it is in none. */
export const previewPlacement = operation({
  input: documentIdSchema.extend({ publishAt: instantSchema.optional() }),
  desk: 'query',
  async run(ctx, { documentId, publishAt }): Promise<Placement | null> {
    const { client } = ctx.db
    const document = await findDocument(client, ctx, documentId)
    requireMay(ctx, 'publish', document.collection)
    if (document.releases.length === 0) return null

    const versionId = (publishAt && versionToSchedule(document).versionId) || document.current.id
    // What waits for nothing goes out ahead of all that is pending, even if some of that is overdue.
    const now = waitsFor(hasBuiltSite(ctx), document.collection) ? sql`utc_now()` : sql`'-infinity'::timestamp`
    const { laterIds, carriedIds, ...place } = await queryOne<Row>(
      client,
      sql`
        SELECT previous.id AS "previousVersionId", previous.is_live AS "previousIsLive", ${stopsAfter('change')} AS "laterIds",
          ${differsInBase(sql`v.id`, sql`base.id`, sql`previous.id`)} AND previous.id IS NOT NULL AS "baseChanged",
          ARRAY(SELECT s.release_id::text FROM schedules s JOIN versions its ON its.id = s.version_id
            WHERE s.document_id = v.document_id AND s.kind IS NULL AND its.went_live_at IS NULL
              AND (descends_from(v.id, its.id) OR descends_from(base.id, its.id))) AS "carriedIds"
        FROM versions v
        CROSS JOIN LATERAL (
          SELECT v.document_id, v.id AS version_id, 'own'::schedule_group AS group_type, NULL::uuid AS release_id,
            ${publishAt ? sql`${new Date(publishAt)}::timestamp` : now} AS due_at,
            (SELECT target_id FROM schedules WHERE document_id = v.document_id AND kind = 'publish') AS target_id
        ) change
        CROSS JOIN LATERAL ${previousOf('change')} previous
        CROSS JOIN LATERAL (SELECT ${baseOf('v', sql`previous.id`, sql`change.target_id`)} AS id) base
        WHERE v.id = ${versionId}::uuid`,
    )

    const timeline = await getTimeline(ctx, { documentId })
    const earlier = timeline.filter(({ id, role }) => role !== 'draft' && id !== 'publish' && !laterIds.includes(id))
    return {
      ...place,
      versionId,
      previous: earlier.findLast((stop) => stop.versionId && stop.versionId === place.previousVersionId) ?? null,
      carries: timeline.filter(({ id }) => carriedIds.includes(id) && laterIds.includes(id)),
      suspends: suspendedByPublishing(timeline, versionId, laterIds),
    }
  },
})
