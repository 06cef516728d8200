import { awaitingApproval, describeCounts, type ChangeWording } from '@/components/schedule/wording'
import { formatWithZone } from '@/lib/platform/time/format'
import { plural, quoted } from '@/lib/platform/words'
import type { ItemView } from '@/lib/publishing/releases/item-view'
import type { ReleaseSummary } from '@/lib/publishing/releases/release-view'

type Size = Pick<ReleaseSummary, 'itemCount' | 'removals'>

/** `3 pages` and `go live and 1 will be unpublished`. */
export function changeOf({ itemCount, removals }: Size): ChangeWording {
  return describeCounts({ publications: itemCount - removals, removals })
}

/** `3 pages, 1 takedown` */
export function sizeOf({ itemCount, removals, hasMore }: Size & Pick<ReleaseSummary, 'hasMore'>): string {
  const pages = itemCount - removals
  const parts = [
    pages > 0 && plural(pages, 'page'),
    removals > 0 && plural(removals, 'takedown'),
    hasMore && 'and more',
  ]
  return parts.filter(Boolean).join(', ') || 'Empty'
}

/** `3 pages went live and 1 was unpublished` */
export function pastChangeOf({ itemCount, removals }: Size): string {
  const pages = itemCount - removals
  if (itemCount === 0) return 'It changed no page when it went out'
  if (pages === 0) return `${plural(removals, 'page was', 'pages were')} unpublished`
  return `${plural(pages, 'page')} went live${removals > 0 ? ` and ${plural(removals, 'was', 'were')} unpublished` : ''}`
}

export function whatStopped({ title, reason }: NonNullable<ReleaseSummary['suspension']>): string {
  return title === null ? reason : `${quoted(title)}: ${reason}`
}

/** Warns before a change to the pages of a release. Null if the release has no date, and so nothing to suspend. */
export function editWarning({ name, state }: Pick<ReleaseSummary, 'name' | 'state'>): string | null {
  if (state === 'planning' || state === 'needs_reconfirm') return null
  return `${quoted(name)} has a date. After this change it goes out only once someone confirms it.`
}

/** The toast after a release is scheduled, confirmed, approved or published. */
export function outcomeOf({ name, state, publishAt, timeZone, atOnce, overdue, paused }: ReleaseSummary): string {
  const release = quoted(name)
  if (state === 'live') return `${release} is live`
  if (state === 'needs_approval') return awaitingApproval(release)
  if (state === 'needs_reconfirm') return `${release} has its date, and needs re-confirmation`
  if (paused) return `${release} is scheduled, but publishing is paused`
  if (atOnce || overdue || !publishAt || !timeZone) return `${release} is going out now`
  return `${release} is scheduled for ${formatWithZone(publishAt, timeZone)}`
}

/** Why an item has suspended its release. It is left unsaid where the item's changed base says the same. */
export function suspensionOf({ suspension, versionId, offeredVersionId, problems }: ItemView): string | null {
  return versionId === offeredVersionId && problems.some(({ code }) => code === 'base_changed') ? null : suspension
}
