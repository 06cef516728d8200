import { z } from 'zod'
import { SCHEDULE_KINDS } from '@/lib/content/documents/pending'
import { hasAbility } from '@/lib/identity/access/abilities'
import type { Context } from '@/lib/identity/access/context'
import { iso, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { isoSchema } from '@/lib/platform/schemas'
import { NOTICE_KINDS } from './kinds'
import { hasPage, isOwnNotice, stillApplies, visibleTo, type PageCondition } from './visible-notices'
import { headlineOf } from './wording'

const PAGES_NAMED = 5
const CAUSES_NAMED = 3

export const noticeViewSchema = z
  .object({
    id: z.string(),
    kind: z.enum(NOTICE_KINDS),
    scheduleKind: z.enum(SCHEDULE_KINDS),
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

type NoticeRow = Omit<NoticeView, 'title' | 'url' | 'pages'> & {
  pages: { documentId: string; title: string; exists: boolean; waits: boolean }[]
}

/** Reads the actor's own notices, in the order given, with those of their pages that are visible and meet the condition. */
export async function readNotices(
  db: Queryable,
  ctx: Context,
  ids: string[],
  condition: PageCondition = () => sql`TRUE`,
): Promise<NoticeView[]> {
  const isShown: PageCondition = (n, p) => sql`${visibleTo(ctx)(n, p)} AND ${condition(n, p)}`
  const rows = await db.$queryRaw<NoticeRow[]>`
    WITH n AS MATERIALIZED (
      SELECT *, topic IS NULL OR NOT ${hasPage('n', isShown, stillApplies)} AS resolved
      FROM notices n WHERE ${isOwnNotice('n', ctx)} AND n.id = ANY(${uuids(ids)})
    )
    SELECT n.id, n.kind::text, n.schedule_kind::text AS "scheduleKind", ${iso(sql`n.slot`)} AS slot,
      n.deployment_id AS "deploymentId", n.as_admin AS "asAdmin", ${iso(sql`n.at`)} AS at,
      coalesce(n.slot <= utc_now(), TRUE) AS passed, resolved, n.read_at IS NOT NULL OR resolved AS read, summary.*
    FROM n, LATERAL (
      WITH shown AS MATERIALIZED (
        SELECT document_id, title, cause FROM notice_pages p
        WHERE p.notice_id = n.id AND ${isShown(sql`n`, sql`p`)} AND (resolved OR ${stillApplies('n', sql`p`)})
        ORDER BY document_id LIMIT ${LIMITS.noticePagesCounted + 1}
      )
      SELECT least(count(*), ${LIMITS.noticePagesCounted})::int AS "pageCount",
        count(*) > ${LIMITS.noticePagesCounted} AS "beyondCount",
        ARRAY(SELECT cause FROM shown GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT ${CAUSES_NAMED}) AS causes,
        (SELECT json_agg(json_build_object('documentId', document_id, 'title', title,
            'exists', (SELECT TRUE FROM documents WHERE id = named.document_id) IS TRUE,
            'waits', NOT resolved AND (SELECT state <> 'armed' FROM schedules
              WHERE document_id = named.document_id AND kind = n.schedule_kind) IS TRUE
          ) ORDER BY document_id)
          FROM (SELECT * FROM shown ORDER BY document_id LIMIT ${PAGES_NAMED}) named) AS pages
      FROM shown
    ) summary
    WHERE "pageCount" > 0 ORDER BY array_position(${uuids(ids)}, n.id)`
  return rows.map((row) => ({ ...row, title: headlineOf(row), ...linksOf(ctx, row) }))
}

export function deskUrl({ settings, workspace }: Pick<Context, 'settings' | 'workspace'>, path: string): string {
  return `${settings.url}/w/${workspace.slug}/${path}`
}

/** The links of a notice and of each of its pages. */
function linksOf(ctx: Context, notice: NoticeRow): Pick<NoticeView, 'url' | 'pages'> {
  const ofKind = notice.scheduleKind === 'publish' ? '' : `&kind=${notice.scheduleKind}`
  const pages = notice.pages.map(({ documentId, title, exists, waits }) => {
    const path = waits ? `inbox?review=${documentId}${ofKind}` : `documents/${documentId}`
    return { documentId, title, url: exists ? deskUrl(ctx, path) : null }
  })
  if (notice.pageCount === 1 && !notice.deploymentId) return { pages, url: pages[0]?.url ?? null }
  const list = listPathOf(ctx, notice)
  return { pages, url: list && deskUrl(ctx, list) }
}

function listPathOf({ abilities }: Context, { kind, slot, deploymentId, resolved }: NoticeRow): string | null {
  if (deploymentId) return `deployments?deployment=${deploymentId}`
  if (kind === 'cancelled') return hasAbility(abilities, 'audit.read') ? 'audit?action=schedule.cancelled' : null
  if (resolved) return null
  return slot ? `queue?${new URLSearchParams({ slot })}` : 'queue'
}
