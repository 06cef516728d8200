import { z } from 'zod'
import { hasAbility } from '@/lib/identity/access/abilities'
import type { Context } from '@/lib/identity/access/context'
import { collectionIdsWhereMay } from '@/lib/identity/access/permissions'
import { iso, sql, uuids, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { isoSchema, namedSchema } from '@/lib/platform/schemas'
import { NOTICE_KINDS, SUBJECT_KINDS } from './kinds'
import type { BlamedItem } from './page-notice'
import { hasPage, isOwnNotice, stillApplies, visibleTo, type PageCondition } from './visible-notices'
import { blameOf, headlineOf } from './wording'

const PAGES_NAMED = 5
const CAUSES_NAMED = 3

export const noticeViewSchema = z
  .object({
    id: z.string(),
    kind: z.enum(NOTICE_KINDS),
    scheduleKind: z.enum(SUBJECT_KINDS),
    release: namedSchema
      .nullable()
      .describe('The release that it is about. pages then has the item to blame, if the caller may publish that'),
    title: z.string(),
    causes: z.array(z.string()).describe('Who did what, or the error. The commonest few'),
    slot: isoSchema.nullable().describe('Null for what stands in for Publish now'),
    passed: z.boolean().describe('Its time has come'),
    deploymentId: z.string().nullable().describe('The deployment that failed'),
    pageCount: z
      .int()
      .describe('The pages that the caller may see, and that it is still true of unless it is resolved'),
    beyondCount: z.boolean().describe('Counting stopped at pageCount, and there are more'),
    pages: z
      .array(z.object({ documentId: z.string(), title: z.string(), url: z.string().nullable() }))
      .describe('The first few of them. One that waits for a person links to its diff, and a deleted one nowhere'),
    url: z.string().nullable().describe('Where to act on it'),
    asAdmin: z.boolean().describe('It came to an admin, because the people behind the schedule are gone'),
    resolved: z.boolean().describe('All of its pages have been dealt with since'),
    read: z.boolean(),
    at: isoSchema.describe('When a page last joined it'),
  })
  .meta({ id: 'Notice' })

export type NoticeView = z.output<typeof noticeViewSchema>

/** A page of a notice, or its release. */
interface Subject {
  id: string
  title: string
  exists: boolean
  waits: boolean
  item: (BlamedItem & { exists: boolean }) | null
}

type NoticeRow = Omit<NoticeView, 'title' | 'url' | 'pages' | 'release'>

type Presented = Omit<NoticeView, 'title'>

/** Reads the actor's own notices, in the order given, with those of their pages that are visible and meet the condition. */
export async function readNotices(
  db: Queryable,
  ctx: Context,
  ids: string[],
  condition: PageCondition = () => sql`TRUE`,
): Promise<NoticeView[]> {
  const isShown: PageCondition = (n, p) => sql`${visibleTo(ctx)(n, p)} AND ${condition(n, p)}`
  const rows = await db.$queryRaw<(NoticeRow & { subjects: Subject[] })[]>`
    WITH n AS MATERIALIZED (
      SELECT *, topic IS NULL OR NOT ${hasPage('n', isShown, stillApplies)} AS resolved
      FROM notices n WHERE ${isOwnNotice('n', ctx)} AND n.id = ANY(${uuids(ids)})
    )
    SELECT n.id, n.kind::text, n.schedule_kind::text AS "scheduleKind", ${iso(sql`n.slot`)} AS slot,
      n.deployment_id AS "deploymentId", n.as_admin AS "asAdmin", ${iso(sql`n.at`)} AS at,
      coalesce(n.slot <= utc_now(), TRUE) AS passed, resolved, n.read_at IS NOT NULL OR resolved AS read, summary.*
    FROM n, LATERAL (
      WITH shown AS MATERIALIZED (
        SELECT subject_id, title, cause, item FROM notice_pages p
        WHERE p.notice_id = n.id AND ${isShown(sql`n`, sql`p`)} AND (resolved OR ${stillApplies('n', sql`p`)})
        ORDER BY subject_id LIMIT ${LIMITS.noticePagesCounted + 1}
      )
      SELECT least(count(*), ${LIMITS.noticePagesCounted})::int AS "pageCount",
        count(*) > ${LIMITS.noticePagesCounted} AS "beyondCount",
        ARRAY(SELECT cause FROM shown GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT ${CAUSES_NAMED}) AS causes,
        (SELECT json_agg(json_build_object('id', subject_id, 'title', coalesce(r.name, title),
            'exists', r.id IS NOT NULL OR ${documentExists(sql`subject_id`)},
            'item', item || jsonb_build_object('exists', ${documentExists(sql`(item->>'documentId')::uuid`)}),
            'waits', NOT resolved AND (SELECT state <> 'armed' FROM schedules
              WHERE document_id = subject_id AND kind::text = n.schedule_kind::text) IS TRUE
          ) ORDER BY subject_id)
          FROM (SELECT * FROM shown ORDER BY subject_id LIMIT ${PAGES_NAMED}) named
          LEFT JOIN releases r ON r.id = subject_id) AS subjects
      FROM shown
    ) summary
    WHERE "pageCount" > 0 ORDER BY array_position(${uuids(ids)}, n.id)`
  return rows.map(({ subjects, ...row }) => {
    const [release] = row.scheduleKind === 'release' ? subjects : []
    const notice = release ? aboutRelease(ctx, row, release) : aboutPages(ctx, row, subjects)
    return { ...notice, title: headlineOf(notice) }
  })
}

export function deskUrl({ settings, workspace }: Pick<Context, 'settings' | 'workspace'>, path: string): string {
  return `${settings.url}/w/${workspace.slug}/${path}`
}

function documentExists(id: Sql): Sql {
  return sql`((SELECT TRUE FROM documents WHERE id = ${id}) IS TRUE)`
}

/** A notice of pages, with its own link and each of theirs. */
function aboutPages(ctx: Context, notice: NoticeRow, subjects: Subject[]): Presented {
  const ofKind = notice.scheduleKind === 'publish' ? '' : `&kind=${notice.scheduleKind}`
  const pages = subjects.map(({ id, title, exists, waits }) => {
    const path = waits ? `inbox?review=${id}${ofKind}` : `documents/${id}`
    return { documentId: id, title, url: exists ? deskUrl(ctx, path) : null }
  })
  const list = listPathOf(ctx, notice)
  const url = notice.pageCount === 1 && !notice.deploymentId ? (pages[0]?.url ?? null) : list && deskUrl(ctx, list)
  return { ...notice, release: null, pages, url }
}

function listPathOf({ abilities }: Context, { kind, slot, deploymentId, resolved }: NoticeRow): string | null {
  if (deploymentId) return `deployments?deployment=${deploymentId}`
  if (kind === 'cancelled') return hasAbility(abilities, 'audit.read') ? 'audit?action=schedule.cancelled' : null
  if (resolved) return null
  return slot ? `queue?${new URLSearchParams({ ...(kind === 'earlier_held' && { tab: 'all' }), slot })}` : 'queue'
}

/** A notice of a release, which leads to it, and names the item to blame if the reader may publish that now. */
function aboutRelease(ctx: Context, notice: NoticeRow, { id, title, exists, item }: Subject): Presented {
  const named = item && collectionIdsWhereMay(ctx, 'publish').includes(item.collectionId) ? item : null
  const pages = (named ? [named] : []).map((page) => ({
    documentId: page.documentId,
    title: page.title,
    url: page.exists ? deskUrl(ctx, `documents/${page.documentId}`) : null,
  }))
  return {
    ...notice,
    release: { id, name: title },
    causes: item ? [blameOf(notice.kind, named), named?.error ?? notice.causes].flat() : notice.causes,
    pageCount: pages.length,
    pages,
    url: exists ? deskUrl(ctx, `releases/${id}`) : null,
  }
}
