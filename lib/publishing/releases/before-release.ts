import { offeredVersion, placeOf, placeOfRelease, precedes } from '@/lib/content/documents/timeline-sql'
import type { Context } from '@/lib/identity/access/context'
import { fragment, sql, type Fragment } from '@/lib/platform/db/sql'
import { isVisibleChange, ofRelease } from '@/lib/publishing/schedules/schedule-sql'
import type { FoundRelease } from './find-release'

/**
 * Picks the changes that the actor may see and that come before a release, held or not, with those to other pages at
 * its instant. It picks none for an actor who may not know the release's time, since their order would give that away.
 */
export function beforeRelease(ctx: Context, release: FoundRelease): Fragment {
  if (!release.seesTime || !ctx.config.scheduledPublication.enabled) return fragment(() => sql`FALSE`)
  const row = sql`(SELECT r FROM releases r WHERE id = ${release.id}::uuid)`
  return fragment(
    (s) => sql`(${isVisibleChange(s, ctx)} AND ${s}.release_id IS DISTINCT FROM ${release.id}::uuid
      AND ${precedes(row, sql`(SELECT utc_now())`)(s)} AND (${placeOf(s)} < ${placeOfRelease(row)} OR ${s}.due_at = ${row}.due_at AND (
        SELECT count(*) = 0 FROM schedules item WHERE item.document_id = ${s}.document_id AND (${ofRelease(release.id)('item')}) IS TRUE)
      ) IS TRUE)`,
  )
}

/** The version that each change puts up once a release is confirmed and out. */
export function versionWithRelease(id: string): Fragment {
  return fragment((s) => sql`CASE WHEN ${ofRelease(id)(s)} THEN ${offeredVersion(s)} ELSE ${s}.version_id END`)
}
