import { goesOut } from '@/lib/content/documents/schedule-progress'
import type { Context } from '@/lib/identity/access/context'
import { may } from '@/lib/identity/access/permissions'
import { hasReadHook } from '@/lib/platform/config/config'
import { databaseNow } from '@/lib/platform/db/clock'
import { fragment, queryOne, sql, uuids, type Fragment } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { formatWithZone } from '@/lib/platform/time/format'
import { arrivingPages, findSharedPages, pinnedVersion } from '@/lib/publishing/deployments/coming-pages'
import { beforeRelease, versionWithRelease } from '@/lib/publishing/releases/before-release'
import { findRelease, itemCollectionIds, type FoundRelease } from '@/lib/publishing/releases/find-release'
import { ofRelease } from '@/lib/publishing/schedules/schedule-sql'
import { newReadHookState, type HostedSite } from '@/lib/reading/site/hosted-site'
import { momentAt, momentOfRelease, previewRoot } from './addresses'
import { findStranded } from './find-stranded'
import { pagesAt, standInDate, untimedPages } from './pages-at'
import { instantFor, type PreviewTarget } from './preview-time'

export interface PreviewedRelease extends Pick<FoundRelease, 'id' | 'name' | 'state' | 'isApplied'> {
  /** Null while it has no date, and for a viewer who may not know it. */
  publishAt: string | null
  seesTime: boolean
  /** It has items that the viewer may not see. */
  hasMore: boolean
}

/** A workspace's site at an instant, or once a release is out, as far as one viewer may know it. */
export interface Preview extends HostedSite {
  /** The previewed instant, which is never before `now`. */
  at: Date
  now: Date
  release: PreviewedRelease | null
  /**
   * The paths of the collections whose schedules the viewer may see. Other readable collections are shown as they are
   * now, but for the items of `release`.
   */
  publishablePaths: string[]
  /** Whether the viewer may know of a schedule, and so it is part of the preview. */
  isPreviewed: Fragment
  /** Whether a schedule is taken to go out, by the previewed instant or after it. */
  goes: Fragment
  /** Whether the preview's pages are as a schedule leaves them. */
  isShown: Fragment
  /** The version that a schedule is taken to put up. */
  versionOf: Fragment
}

type View = Omit<Preview, 'pages' | 'root' | 'release' | 'goes' | 'isShown' | 'versionOf'>

function viewAt(ctx: Context, at: Date, now: Date): View {
  const { db, config, settings, workspace } = ctx
  const collections = ctx.collections.filter((collection) => may(ctx, 'read', collection))
  const publishable = collections.filter((collection) => may(ctx, 'publish', collection))
  const publishablePaths = publishable.map(({ path }) => path)
  // With the scheduler turned off nothing goes out, whatever is armed.
  const firing = config.scheduledPublication.enabled ? publishable : []
  const isPreviewed = fragment(
    (s) => sql`${s}.workspace_id = ${workspace.id}::uuid AND ${s}.collection_id = ANY(${uuids(idsOf(firing))})`,
  )
  return {
    ...{ db, config, settings, workspace, collections, at, now, publishablePaths, isPreviewed },
    origin: settings.url,
    // The hook gets the future only where the viewer may publish, since an embargo's end is as secret as a slot.
    readHook: hasReadHook(config, workspace.slug)
      ? newReadHookState((path) => (publishablePaths.includes(path) ? at : now))
      : null,
  }
}

function idsOf(collections: { id: string }[]): string[] {
  return collections.map(({ id }) => id)
}

/** The site as readers will have it at an instant if nobody does anything more. */
export async function previewAt(ctx: Context, at: Date, now: Date): Promise<Preview> {
  const view = viewAt(ctx, at, now)
  const sharesPage = await findSharedPages(ctx.db.client, ctx.workspace.id)
  const isStranded = await findStranded(ctx, sharesPage)
  const goes = fragment((s) => sql`(${view.isPreviewed(s)} AND ${goesOut(s)} AND NOT ${isStranded(s)})`)
  const isShown = fragment((s) => sql`(${goes(s)} AND ${s}.due_at <= ${at}::timestamp)`)
  return {
    ...{ ...view, goes, isShown, release: null, versionOf: pinnedVersion },
    root: previewRoot(ctx.workspace.slug, momentAt(at)),
    pages: pagesAt(idsOf(view.collections), isShown, arrivingPages(isShown, { sharesPage })),
  }
}

/**
 * The site once a release is confirmed and out, with all that comes before it. A viewer who may not know its time gets
 * its items on the site as it is now. So does everyone once it has gone out, when it has no items left.
 */
export async function previewRelease(ctx: Context, releaseId: string, now: Date): Promise<Preview> {
  const facts = await findRelease(ctx.db.client, ctx, releaseId)
  const { id, name, state, isApplied, seesTime } = facts
  const isTimed = seesTime && !isApplied
  const present = viewAt(ctx, now, now)
  const readableIds = idsOf(present.collections)
  const itemIds = itemCollectionIds(ctx).filter((each) => readableIds.includes(each))

  const isItem = fragment((s) => sql`(${ofRelease(id)(s)} AND ${s}.collection_id = ANY(${uuids(itemIds)}))`)
  const isBefore = fragment((s) => sql`${present.isPreviewed(s)} AND ${beforeRelease(ctx, facts)(s)}`)
  const orItem = (other: Fragment): Fragment => (isTimed ? fragment((s) => sql`(${isItem(s)} OR ${other(s)})`) : isItem)
  const isShown = orItem(isBefore)
  const versionOf = versionWithRelease(id)

  const standIn = standInDate(now, ctx.workspace.timeZone)
  const at = isTimed ? await instantOf(ctx, facts, isBefore, { now, standIn }) : now
  const arriving = isTimed
    ? arrivingPages(isShown, {
        undatedAt: at,
        versionOf,
        sharesPage: await findSharedPages(ctx.db.client, ctx.workspace.id),
      })
    : untimedPages(isItem, versionOf, standIn)
  const hasMore = facts.collectionIds.some((each) => !itemIds.includes(each))
  return {
    ...{ ...viewAt(ctx, at, now), isShown, versionOf },
    release: { id, name, state, isApplied, seesTime, hasMore, publishAt: seesTime ? facts.publishAt : null },
    isPreviewed: orItem(present.isPreviewed),
    goes: orItem(fragment((s) => sql`${isBefore(s)} OR ${present.isPreviewed(s)} AND ${goesOut(s)}`)),
    root: previewRoot(ctx.workspace.slug, momentOfRelease(id)),
    pages: pagesAt(readableIds, isShown, arriving),
  }
}

/** When a release is taken to go out. One with no date goes today, or else just after the last change that has one. */
async function instantOf(
  { db }: Context,
  { publishAt }: FoundRelease,
  isBefore: Fragment,
  { now, standIn }: { now: Date; standIn: Date },
): Promise<Date> {
  if (publishAt) return new Date(Math.max(Date.parse(publishAt), now.getTime()))
  const { at } = await queryOne<{ at: Date }>(
    db.client,
    sql`SELECT greatest(max(due_at) + interval '1 millisecond', ${standIn}::timestamp) AS at FROM schedules s WHERE ${isBefore('s')}`,
  )
  return at
}

/** Opens a preview for a program. A past instant is refused, since a program could not tell that it had got the present. */
export async function openPreview(ctx: Context, { release, ...time }: PreviewTarget): Promise<Preview> {
  const now = await databaseNow(ctx.db.client)
  if (release !== undefined) {
    if ((time.at ?? time.wallTime) !== undefined) throw new Refusal('VALIDATION', 'Give a time or a release, not both.')
    return previewRelease(ctx, release, now)
  }
  const at = instantFor(time, now)
  if (at >= now) return previewAt(ctx, at, now)
  const when = formatWithZone(at, time.timeZone ?? ctx.workspace.timeZone)
  throw new Refusal(
    'TIME_IN_PAST',
    `${when} has passed, and a preview only looks ahead. Give a later time, or none for now.`,
  )
}
