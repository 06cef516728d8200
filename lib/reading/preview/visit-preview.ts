import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { databaseNow } from '@/lib/platform/db/clock'
import { uuids } from '@/lib/platform/db/sql'
import { instantSchema, isUuid } from '@/lib/platform/schemas'
import { formatWithZone } from '@/lib/platform/time/format'
import { isTimeZone } from '@/lib/platform/time/zones'
import { unionOfPages } from '@/lib/reading/site/hosted-site'
import type { PageLocation } from '@/lib/reading/site/links'
import { previewRoot, releaseIn, type Moment } from './addresses'
import { previewAt, previewRelease, type Preview } from './open-preview'
import { keepLinksInside } from './relink'

const momentSchema = z.object({
  at: z.enum(['now', 'next']).or(instantSchema),
  zone: z.string().refine(isTimeZone).optional(),
})

/** A preview in a browser. */
export interface PreviewVisit extends Preview {
  /** The moment as the preview's address gives it. */
  moment: Moment
  /** The zone that times are shown in. */
  zone: string
  /** Why the preview shows the present and not the moment asked for. */
  fallback: { cause: 'unreadable' | 'past'; message: string } | null
}

/** Opens a preview in a browser. A bad or past moment gives the present with a reason, so that a stale link still works. */
export async function visitPreview(ctx: Context, asked: Moment, viewerZone: string): Promise<PreviewVisit> {
  const now = await databaseNow(ctx.db.client)
  const releaseId = releaseIn(asked)
  if (releaseId !== undefined) {
    const zone = asked.zone && isTimeZone(asked.zone) ? asked.zone : undefined
    const preview = await previewRelease(ctx, releaseId, now)
    return inBrowser(preview, { moment: { at: asked.at, zone }, zone: zone ?? viewerZone, fallback: null })
  }
  const { success, data = { at: 'now' } } = momentSchema.safeParse(asked)
  const zone = data.zone ?? viewerZone
  const at = ['now', 'next'].includes(data.at) ? now : new Date(data.at)

  let fallback: PreviewVisit['fallback'] = null
  if (!success) {
    fallback = {
      cause: 'unreadable',
      message: 'The time or the zone in this address cannot be read. Choose one below.',
    }
  } else if (at < now) {
    fallback = { cause: 'past', message: `${formatWithZone(at, zone)} has passed, and a preview only looks ahead.` }
  }
  const moment = fallback ? { ...data, at: 'now' } : data
  return inBrowser(await previewAt(ctx, fallback ? now : at, now), { moment, zone, fallback })
}

function inBrowser(preview: Preview, visit: Omit<PreviewVisit, keyof Preview>): PreviewVisit {
  const site = { ...preview, root: previewRoot(preview.workspace.slug, visit.moment) }
  return { ...site, ...visit, relink: (html, page) => keepLinksInside(site, html, page) }
}

/** Where a document's page is in a preview. If it has no page then, its live path or else its current version's. */
export async function locateDocument(
  { db, pages, collections }: Preview,
  id: string,
): Promise<PageLocation | undefined> {
  if (!isUuid(id)) return undefined
  const [place] = await db.client.$queryRaw<PageLocation[]>`
    SELECT (SELECT path FROM collections WHERE id = d.collection_id) AS collection, coalesce(
      (SELECT path FROM ${unionOfPages({ pages })} p WHERE document_id = ${id}::uuid),
      (SELECT path FROM live_pages WHERE document_id = d.id),
      (SELECT path FROM versions WHERE id = d.current_version_id)) AS path
    FROM documents d WHERE d.id = ${id}::uuid AND d.collection_id = ANY(${uuids(collections.map((each) => each.id))})`
  return place
}
