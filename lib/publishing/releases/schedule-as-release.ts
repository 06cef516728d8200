import type { DocumentState } from '@/lib/content/documents/document-state'
import type { Context } from '@/lib/identity/access/context'
import type { Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { plural, quoted } from '@/lib/platform/words'
import type { ScheduledTime } from '@/lib/publishing/schedules/arm'
import { cancelSchedules } from '@/lib/publishing/schedules/cancel-schedules'
import { armRelease } from './arm-release'
import { openRelease } from './create-release'
import { findRelease, type ReleaseFacts } from './find-release'
import { describeStanding } from './release-wording'
import { writeItems, type ItemTarget } from './write-items'

interface BulkRelease {
  name: string
  time: ScheduledTime
  /** The documents that the call schedules, and those that it skips. They are locked, unless this is a dry run. */
  chosen: DocumentState[]
  leftOut: DocumentState[]
  target: (document: DocumentState) => ItemTarget
  items: { documentId: string; title: string | null; reason?: string }[]
  dryRun: boolean
  /** A person has been shown the pages that are skipped, and wants the release without them. */
  leavesSkipped?: boolean
}

interface MadeRelease {
  release?: ReleaseFacts
  /** Why a dry run's release would not be made. */
  refusal?: string
  warning?: string
}

const NOT_OVER_BASE =
  'Some pages were not written over the versions that come before them, so the release needs re-confirmation.'

/**
 * Makes one release of the pages of a bulk call, in place of any publications of their own. The call is refused if it would
 * leave a change behind. One that repeats the call which made a release finds that release, and leaves it as it is.
 */
export async function scheduleAsRelease(tx: Queryable, ctx: Context, bulk: BulkRelease): Promise<MadeRelease> {
  const { name, time, chosen, target, dryRun } = bulk
  const earlierId = chosen.length === 0 ? findEarlier(bulk) : undefined
  const refusal = bulk.leavesSkipped ? undefined : whyInPart(bulk, earlierId)
  if (refusal && !dryRun) throw new Refusal('INVALID_TRANSITION', refusal)
  if (refusal) return { refusal }
  if (earlierId) {
    const earlier = await findRelease(tx, ctx, earlierId)
    const warning = `These pages are in a release already, which stays as it is. ${describeStanding(earlier, time.timeZone)}`
    return { release: earlier, warning }
  }
  if (dryRun || chosen.length === 0) return {}

  const scheduled = chosen.filter(({ pending }) => pending.publish)
  if (scheduled.length > 0) await cancelSchedules(tx, ctx, scheduled, 'joined_release', ['publish'])
  const collectionIds = [...new Set(chosen.map(({ collection }) => collection.id))]
  const release = await openRelease(tx, ctx, { name }, collectionIds)
  // The items take their places on their pages' timelines at once, so that nothing is suspended on the way there.
  await tx.release.update({ where: { id: release.id }, data: { dueAt: time.at } })
  await writeItems(tx, ctx, release, chosen.map(target))
  await armRelease(tx, ctx, { ...release, collectionIds }, { time, changedBase: 'suspends' })

  const made = await findRelease(tx, ctx, release.id)
  return { release: made, ...(made.state === 'needs_reconfirm' && { warning: NOT_OVER_BASE }) }
}

/** The release that has a document, under this name or with its current version. A new release may not take it as well. */
export function releaseHolding(
  { releases, current }: DocumentState,
  name: string,
): DocumentState['releases'][number] | undefined {
  return releases.find((each) => each.name === name) ?? releases.find(({ versionId }) => versionId === current.id)
}

function findEarlier({ name, leftOut }: BulkRelease): string | undefined {
  const found = leftOut.flatMap((document) => releaseHolding(document, name) ?? [])
  return (found.find((each) => each.name === name) ?? found[0])?.id
}

/** Why the release would lack a change that was selected. A page that has none, or is in the earlier release, is no loss. */
function whyInPart({ leftOut, items }: BulkRelease, earlierId: string | undefined): string | undefined {
  const settled = leftOut.filter(
    ({ current, releases }) => current.status === 'published' || releases.some(({ id }) => id === earlierId),
  )
  const settledIds = new Set(settled.map(({ id }) => id))
  const [first, ...others] = items.filter(({ documentId, reason }) => reason && !settledIds.has(documentId))
  if (!first) return undefined
  const page = first.title === null ? 'One page' : quoted(first.title)
  const more = others.length > 0 ? ` ${plural(others.length, 'more page')} cannot either.` : ''
  return `${page} cannot join the release, so nothing is scheduled. ${first.reason}${more}`
}
