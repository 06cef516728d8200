import { goesOut } from '@/lib/content/documents/schedule-progress'
import type { Context } from '@/lib/identity/access/context'
import { may } from '@/lib/identity/access/permissions'
import { hasReadHook } from '@/lib/platform/config/config'
import { databaseNow } from '@/lib/platform/db/clock'
import { fragment, sql, uuids, type Fragment } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { formatWithZone } from '@/lib/platform/time/format'
import { newReadHookState, type HostedSite } from '@/lib/reading/site/hosted-site'
import { momentAt, previewRoot } from './addresses'
import { pagesAt } from './pages-at'
import { instantFor, type PreviewTime } from './preview-time'

/** A workspace's site at an instant, as far as one viewer may know it. */
export interface Preview extends HostedSite {
  /** The previewed instant, which is never before `now`. */
  at: Date
  now: Date
  /**
   * The paths of the collections whose schedules the viewer may see. Other readable collections are shown as they are
   * now.
   */
  publishablePaths: string[]
  /** Whether a schedule is in one of `publishablePaths`, and so is part of the preview. */
  isPreviewed: Fragment
}

export function previewAt(ctx: Context, at: Date, now: Date): Preview {
  const { db, config, settings, workspace } = ctx
  const collections = ctx.collections.filter((collection) => may(ctx, 'read', collection))
  const publishable = collections.filter((collection) => may(ctx, 'publish', collection))
  const publishablePaths = publishable.map(({ path }) => path)
  // With the scheduler turned off nothing goes out, whatever is armed.
  const firing = config.scheduledPublication.enabled ? publishable : []
  const firingIds = uuids(firing.map(({ id }) => id))
  const isPreviewed = fragment(
    (s) => sql`${s}.workspace_id = ${workspace.id}::uuid AND ${s}.collection_id = ANY(${firingIds})`,
  )
  const coming = fragment((s) => sql`${isPreviewed(s)} AND ${goesOut(s)} AND ${s}.due_at <= ${at}::timestamp`)

  return {
    ...{ db, config, settings, workspace, collections, at, now, publishablePaths, isPreviewed },
    origin: settings.url,
    root: previewRoot(workspace.slug, momentAt(at)),
    pages: pagesAt(
      collections.map(({ id }) => id),
      coming,
    ),
    // The hook gets the future only where the viewer may publish, since an embargo's end is as secret as a slot.
    readHook: hasReadHook(config, workspace.slug)
      ? newReadHookState((path) => (publishablePaths.includes(path) ? at : now))
      : null,
  }
}

/** Opens a preview for a program. A past instant is refused, since a program could not tell that it had got the present. */
export async function openPreview(ctx: Context, time: PreviewTime): Promise<Preview> {
  const now = await databaseNow(ctx.db.client)
  const at = instantFor(time, now)
  if (at >= now) return previewAt(ctx, at, now)
  const when = formatWithZone(at, time.timeZone ?? ctx.workspace.timeZone)
  throw new Refusal(
    'TIME_IN_PAST',
    `${when} has passed, and a preview only looks ahead. Give a later time, or none for now.`,
  )
}
