import { LRUCache } from 'lru-cache'
import { z } from 'zod'
import { renderBody } from '@/lib/content/markdown/render-body'
import type { PublicBody } from '@/lib/content/markdown/render-markdown'
import { batches } from '@/lib/platform/batches'
import { shareQueries, shareWork } from '@/lib/platform/db/share-queries'
import { jsonb, sql, type Sql } from '@/lib/platform/db/sql'
import { isoSchema } from '@/lib/platform/schemas'
import { nothingPublished, perSite, type HostedSite } from './hosted-site'
import { localesOf } from './locales'
import type { PageRef } from './page-refs'

/** A page in one locale, without its text. */
export const teaserSchema = z.object({
  id: z.string(),
  versionId: z.string(),
  collection: z.string().describe("The collection's path"),
  path: z.string(),
  publishedAt: isoSchema,
  updatedAt: isoSchema,
  locale: z.string(),
  locales: z.array(z.string()).describe('Every locale that the page has, its default first'),
  title: z.string(),
  summary: z.string().nullable(),
  byline: z.string().nullable(),
  leadImage: z.string().nullable(),
})

export type Teaser = z.output<typeof teaserSchema>

export const publicPageSchema = teaserSchema
  .extend({
    fields: z.record(z.string(), z.unknown()),
    body: z.string().describe('Markdown, without its comments'),
    html: z.string().describe('The body, rendered and sanitized'),
  })
  .meta({ id: 'LivePage' })

export type PublicPage = z.output<typeof publicPageSchema>

type Source = Pick<HostedSite, 'db' | 'workspace' | 'relink' | 'relinkLeadImage'>

/** Bodies held at once, each of up to a megabyte. */
const BODIES_BATCH = 16

const CACHED_CHARACTERS = 8 * 1024 * 1024

type RenderedBody = Partial<PublicBody> & Pick<PublicBody, 'html'>

/** Rendered bodies by version and locale, so that a feed or a list with one new page renders only that. */
const rendered = new LRUCache<string, RenderedBody>({
  max: 2_000,
  maxSize: CACHED_CHARACTERS,
  sizeCalculation: ({ body = '', html }) => body.length + html.length + 1,
})

const renderOnce = shareWork<RenderedBody>()

type WrittenPage = Omit<PublicPage, 'html'>

interface Wanted {
  ref: PageRef
  locale: string | undefined
}

const TEXT = sql`, l.fields, l.body`

export async function readTeasers(site: HostedSite, refs: PageRef[], locale: string | undefined): Promise<Teaser[]> {
  const wanted = refs.map((ref) => ({ ref, locale }))
  return (await readVersions<Teaser>(site, wanted, sql``)).filter((teaser) => teaser !== undefined)
}

/** Reads and renders a few pages at a time, as they are asked for. A document deleted meanwhile is left out. */
export async function* readPages(
  site: Source,
  refs: PageRef[],
  locale: string | undefined,
): AsyncGenerator<PublicPage> {
  const wanted = refs.map((ref) => ({ ref, locale }))
  for (const batch of batches(wanted, BODIES_BATCH)) {
    for (const page of await readVersions<WrittenPage>(site, batch, TEXT)) if (page) yield await render(site, page)
  }
}

/** One page, which is not found if it has been deleted meanwhile. The readers of one site share a query. */
export async function readPage(site: HostedSite, ref: PageRef, locale: string | undefined): Promise<PublicPage> {
  const page = await writtenPages(site)({ ref, locale })
  if (!page) throw nothingPublished()
  return render(site, page)
}

const writtenPages = perSite((site) =>
  shareQueries((wanted: Wanted[]) => readVersions<WrittenPage>(site, wanted, TEXT), BODIES_BATCH),
)

async function render(site: Source, page: WrittenPage): Promise<PublicPage> {
  const key = `${page.versionId} ${page.locale}`
  async function renderAndKeep(): Promise<RenderedBody> {
    const { body, html } = await renderBody(site.workspace.id, page.body)
    const kept = body === page.body ? { html } : { body, html }
    rendered.set(key, kept)
    return kept
  }
  const { body = page.body, html } = rendered.get(key) ?? (await renderOnce(key, renderAndKeep))
  return { ...page, body, html: site.relink?.(html, page) ?? html }
}

/**
 * Reads each page in the locale asked for, or else in the first of the workspace's that it has. A document deleted
 * meanwhile gives undefined. Each `LIMIT 1` keeps a lookup by key, whatever the planner's statistics say.
 */
async function readVersions<Row extends Teaser>(
  site: Source,
  wanted: Wanted[],
  moreColumns: Sql,
): Promise<(Row | undefined)[]> {
  if (wanted.length === 0) return []
  const preference = sql`array_position(${site.workspace.locales}::text[], locale), locale`
  const keys = wanted.map(({ ref, locale = '' }, place) => ({ place, id: ref.versionId, tag: locale.toLowerCase() }))
  const rows = await site.db.direct.$queryRaw<(Row & { place: number })[]>(sql`
    SELECT place, l.locale, has.locales, l.title, l.summary, v.byline, v.lead_image AS "leadImage" ${moreColumns}
    FROM (SELECT * FROM jsonb_to_recordset(${jsonb(keys)}) AS key (place int, id uuid, tag text) LIMIT ${keys.length}) wanted,
      LATERAL (SELECT byline, lead_image FROM versions WHERE id = wanted.id LIMIT 1) v,
      LATERAL (
        SELECT array_agg(locale ORDER BY ${preference}) AS locales,
          (array_agg(locale ORDER BY lower(locale) = tag DESC, ${preference}))[1] AS chosen
        FROM ${localesOf(sql`wanted.id`)} own
      ) has,
      LATERAL (SELECT * FROM version_locales WHERE version_id = wanted.id AND locale = has.chosen LIMIT 1) l`)

  const byPlace = new Map(rows.map(({ place, ...row }) => [place, row as unknown as Row]))
  return wanted.map(({ ref: { documentId, ...ref } }, place) => {
    const row = byPlace.get(place)
    if (!row) return undefined
    const leadImage = row.leadImage && (site.relinkLeadImage?.(row.leadImage, ref) ?? row.leadImage)
    return { ...ref, ...row, leadImage, id: documentId }
  })
}
