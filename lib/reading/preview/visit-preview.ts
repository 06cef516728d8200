import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { databaseNow } from '@/lib/platform/db/clock'
import { instantSchema } from '@/lib/platform/schemas'
import { formatWithZone } from '@/lib/platform/time/format'
import { isTimeZone } from '@/lib/platform/time/zones'
import { previewRoot, type Moment } from './addresses'
import { previewAt, type Preview } from './open-preview'
import { keepLinksInside } from './relink'

const momentSchema = z.object({
  at: z.enum(['now', 'next']).or(instantSchema),
  zone: z.string().refine(isTimeZone).optional(),
})

/** A preview in a browser. */
export interface Visit extends Preview {
  /** As its address has it. */
  moment: Moment
  /** The zone that its times are shown in. */
  zone: string
  /** Why it shows the present and not the moment asked for. */
  fallback: { cause: 'unreadable' | 'past'; message: string } | null
}

/** A moment that cannot be shown gives the present with the reason, so that a stale link still leads somewhere. */
export async function visitPreview(ctx: Context, asked: Moment, viewerZone: string): Promise<Visit> {
  const now = await databaseNow(ctx.db.client)
  const { success, data = { at: 'now' } } = momentSchema.safeParse(asked)
  const zone = data.zone ?? viewerZone
  const at = ['now', 'next'].includes(data.at) ? now : new Date(data.at)

  let fallback: Visit['fallback'] = null
  if (!success) {
    fallback = {
      cause: 'unreadable',
      message: 'The time or the zone in this address cannot be read. Choose one below.',
    }
  } else if (at < now) {
    fallback = { cause: 'past', message: `${formatWithZone(at, zone)} has passed, and a preview only looks ahead.` }
  }
  const moment = fallback ? { ...data, at: 'now' } : data
  const preview = { ...previewAt(ctx, fallback ? now : at, now), root: previewRoot(ctx.workspace.slug, moment) }
  return { ...preview, moment, zone, fallback, relink: (html, page) => keepLinksInside(preview, html, page) }
}
