import { LRUCache } from 'lru-cache'
import { z } from 'zod'
import { publicBody, type PublicBody } from '@/lib/content/markdown/render-markdown'
import { batches } from '@/lib/platform/batches'
import { sql, uuids, type Sql } from '@/lib/platform/db/sql'
import { isoSchema } from '@/lib/platform/schemas'
import type { HostedSite } from './hosted-site'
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

const CACHED_CHARACTERS = 16 * 1024 * 1024

/** Caches rendered bodies by version and locale. Which version is live is still read afresh for every request. */
const rendered = new LRUCache<string, Partial<PublicBody> & Pick<PublicBody, 'html'>>({
  max: 10_000,
  maxSize: CACHED_CHARACTERS,
  sizeCalculation: ({ body = '', html }) => body.length + html.length + 1,
})

export function readTeasers(site: HostedSite, refs: PageRef[], locale: string | undefined): Promise<Teaser[]> {
  return readVersions<Teaser>(site, refs, locale, sql``)
}

/** Reads and renders a few pages at a time, as they are asked for. */
export async function* readPages(
  site: Source,
  refs: PageRef[],
  locale: string | undefined,
): AsyncGenerator<PublicPage> {
  for (const batch of batches(refs, BODIES_BATCH)) {
    for (const page of await readVersions<Omit<PublicPage, 'html'>>(site, batch, locale, sql`, l.fields, l.body`)) {
      const key = `${page.versionId} ${page.locale}`
      const { body = page.body, html } = rendered.get(key) ?? publicBody(page.body)
      rendered.set(key, body === page.body ? { html } : { body, html })
      yield { ...page, body, html: site.relink?.(html, page) ?? html }
    }
  }
}

/**
 * Reads each page in the locale asked for, or else in the first of the workspace's that it has. A document deleted
 * meanwhile is left out. Each `LIMIT 1` keeps a lookup by key, whatever the planner's statistics say.
 */
async function readVersions<Row extends Teaser>(
  site: Source,
  refs: PageRef[],
  locale: string | undefined,
  moreColumns: Sql,
): Promise<Row[]> {
  if (refs.length === 0) return []
  const preference = sql`array_position(${site.workspace.locales}::text[], locale), locale`
  const rows = await site.db.client.$queryRaw<Row[]>`
    SELECT wanted.id AS "versionId", l.locale, has.locales, l.title, l.summary, v.byline, v.lead_image AS "leadImage"
      ${moreColumns}
    FROM unnest(${uuids(refs.map(({ versionId }) => versionId))}) AS wanted (id),
      LATERAL (SELECT byline, lead_image FROM versions WHERE id = wanted.id LIMIT 1) v,
      LATERAL (
        SELECT array_agg(locale ORDER BY ${preference}) AS locales,
          (array_agg(locale ORDER BY lower(locale) = lower(${locale ?? ''}) DESC, ${preference}))[1] AS chosen
        FROM ${localesOf(sql`wanted.id`)} own
      ) has,
      LATERAL (SELECT * FROM version_locales WHERE version_id = wanted.id AND locale = has.chosen LIMIT 1) l`

  const byVersion = new Map(rows.map((row) => [row.versionId, row]))
  return refs.flatMap(({ documentId, ...ref }) => {
    const row = byVersion.get(ref.versionId)
    if (!row) return []
    const leadImage = row.leadImage && (site.relinkLeadImage?.(row.leadImage, ref) ?? row.leadImage)
    return [{ ...ref, ...row, leadImage, id: documentId }]
  })
}
