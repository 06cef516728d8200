import type { DocumentState } from '@/lib/content/documents/document-state'
import { isUndo } from '@/lib/content/documents/schedule-progress'
import type { Context } from '@/lib/identity/access/context'
import { sql } from '@/lib/platform/db/sql'
import { isRefusal } from '@/lib/platform/refusal'
import { hasGoneOut } from '@/lib/publishing/releases/find-release'
import { readReleaseSummaries } from '@/lib/publishing/releases/read-releases'
import type { ReleaseSummary } from '@/lib/publishing/releases/release-view'
import { findStop, takesPageDown, UNDO_IS_FIXED, type Stop, type StopName } from './find-stop'
import { stopsAfter } from './get-timeline'
import { findPendingVersion } from './review-pending-version'

/** What an editor that is open on a pending version needs to know of it. */
export interface StopStanding {
  /** Its id on the timeline, which a release has even before the page is in it. */
  id: string
  /** Null if the stop no longer exists, or the actor may not see it. */
  versionId: string | null
  release: ReleaseSummary | null
  /** The ids of the stops that come after it. */
  laterIds: string[]
  /** Why nothing can be saved here. Null if it can. */
  closed: string | null
  /** Whether `changeStatus` takes its version. */
  isReviewable: boolean
}

const NOT_KEPT = 'The schedule now publishes the draft, and keeps no version of its own.'

/** Describes a stop of a document that the actor may read. One that is gone is no refusal, since its editor may be open. */
export async function readStopStanding(
  ctx: Context,
  document: DocumentState,
  name: StopName,
): Promise<StopStanding | null> {
  const { client } = ctx.db
  const id = name.release ?? name.schedule
  if (!id) return null
  const stop = await findStop(client, ctx, document, name).catch((error: unknown) => {
    if (isRefusal(error) && error.code !== 'VALIDATION') return error.message
    throw error
  })
  if (typeof stop === 'string' || !stop.purpose) {
    const closed = typeof stop === 'string' ? stop : NOT_KEPT
    return { id, versionId: null, release: null, laterIds: [], closed, isReviewable: false }
  }

  const { versionId, targetId, purpose } = stop
  const [release = null] = stop.release ? await readReleaseSummaries(client, ctx, [stop.release.id]) : []
  const { laterIds, isUndo } = await readPlace(ctx, document, stop)
  const isReviewable =
    targetId !== null &&
    purpose !== 'correction' &&
    (versionId === document.current.id || (await findPendingVersion(client, document.id, versionId)) !== null)
  return { id, versionId, release, laterIds, closed: isUndo ? UNDO_IS_FIXED : whyClosed(stop), isReviewable }
}

function whyClosed({ release, removes }: Stop): string | null {
  if (release?.isApplied) return hasGoneOut(release)
  return release && removes ? takesPageDown(release) : null
}

/** The stop's schedule may go out between two statements, and then nothing comes after it. */
async function readPlace(
  { db }: Context,
  { id }: DocumentState,
  { release, targetId, versionId }: Stop,
): Promise<{ laterIds: string[]; isUndo: boolean }> {
  const change = release
    ? sql`SELECT ${id}::uuid AS document_id, ${versionId}::uuid AS version_id, 'release'::schedule_group AS group_type,
        id AS release_id, due_at FROM releases WHERE id = ${release.id}::uuid`
    : sql`SELECT * FROM schedules WHERE target_id = ${targetId}::uuid`
  const [place] = await db.client.$queryRaw<{ laterIds: string[]; isUndo: boolean }[]>`
    SELECT ${stopsAfter('change')} AS "laterIds", ${isUndo('change')} AS "isUndo" FROM (${change}) change`
  return place ?? { laterIds: [], isUndo: false }
}
