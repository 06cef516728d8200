import type { DocumentState } from '@/lib/content/documents/document-state'
import type { Context } from '@/lib/identity/access/context'
import type { Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { quoted } from '@/lib/platform/words'
import type { ScheduledTime } from '@/lib/publishing/schedules/arm'
import { cancelSchedules } from '@/lib/publishing/schedules/cancel-schedules'
import { armRelease } from './arm-release'
import { openRelease } from './create-release'
import { findRelease } from './find-release'
import { writeItems, type ItemTarget } from './write-items'

interface BulkRelease {
  name: string
  time: ScheduledTime
  /** The locked documents that the call schedules, and those that it skips. */
  chosen: DocumentState[]
  leftOut: DocumentState[]
  target: (document: DocumentState) => ItemTarget
  items: { documentId: string; title: string | null; reason?: string }[]
  /** The caller has seen what is skipped. */
  isPreviewed: boolean
}

/**
 * Makes one release of the pages of a bulk call, in place of any publications of their own. A call that has not previewed
 * them is refused if it would leave a change behind, unless it repeats one that made this release already.
 */
export async function scheduleAsRelease(
  tx: Queryable,
  ctx: Context,
  { name, time, chosen, leftOut, target, items, isPreviewed }: BulkRelease,
): Promise<{ releaseId?: string; warning?: string }> {
  const madeBefore = ({ releases }: DocumentState): string | undefined =>
    releases.find((each) => each.name === name)?.id
  const settled = leftOut.filter(
    (each) => each.current.status === 'published' || (chosen.length === 0 && madeBefore(each)),
  )
  const settledIds = new Set(settled.map(({ id }) => id))
  const missing = items.find(({ documentId, reason }) => reason && !settledIds.has(documentId))
  if (missing && !isPreviewed) {
    const page = missing.title === null ? 'One page' : quoted(missing.title)
    throw new Refusal('INVALID_TRANSITION', `${page} cannot go out, so nothing was scheduled. ${missing.reason}`)
  }
  if (chosen.length === 0) return { releaseId: leftOut.map(madeBefore).find(Boolean) }

  const scheduled = chosen.filter(({ pending }) => pending.publish)
  if (scheduled.length > 0) await cancelSchedules(tx, ctx, scheduled, 'joined_release', ['publish'])
  const release = await openRelease(tx, ctx, { name })
  // The items take their places on their pages' timelines at once, so that nothing is suspended on the way there.
  await tx.release.update({ where: { id: release.id }, data: { dueAt: time.at } })
  await writeItems(tx, ctx, release, chosen.map(target))
  const collectionIds = [...new Set(chosen.map(({ collection }) => collection.id))]
  await armRelease(tx, ctx, { ...release, collectionIds }, { time, changedBase: 'suspends' })

  const { state } = await findRelease(tx, ctx, release.id)
  const warning =
    'Some pages were not written over the versions that come before them, so the release needs re-confirmation.'
  return { releaseId: release.id, ...(state === 'needs_reconfirm' && { warning }) }
}
