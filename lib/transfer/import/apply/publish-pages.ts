import { isDeepStrictEqual } from 'node:util'
import type { DocumentState } from '@/lib/content/documents/document-state'
import type { Pending } from '@/lib/content/documents/pending'
import type { Context } from '@/lib/identity/access/context'
import { hasBuiltSite } from '@/lib/platform/config/config'
import { jsonb, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { formatWithZone } from '@/lib/platform/time/format'
import { deployNow } from '@/lib/publishing/deployments/deploy-now'
import { publishVersions } from '@/lib/publishing/deployments/publish-versions'
import { currentVersionChange } from '@/lib/publishing/deployments/status-hooks'
import { armEach, type ScheduledTime } from '@/lib/publishing/schedules/arm'
import { ofKind } from '@/lib/publishing/schedules/schedule-sql'
import { suspendSchedules } from '@/lib/publishing/schedules/suspend-schedules'
import { takedownOf } from '@/lib/publishing/schedules/targets'
import { waitsFor } from '@/lib/publishing/schedules/waits-for'
import { commitChanges, type Change } from './commit-changes'
import { decidePublishing, type Publishing } from './decide-publishing'
import { EMPTY_RECORD, intentDigestOf } from './import-records'
import { rememberDates } from './remember-dates'
import { isHistory, isPage, mayGoLive, type ImportRun, type OpenRow } from './row'

interface PublishingChange extends Change, Publishing {
  before: DocumentState
  needsApproval: boolean
}

/** Publishes and schedules the rows that may go out. A page's takedown is armed in the transaction that publishes it. */
export async function publishPages(run: ImportRun, rows: OpenRow[], now: Date): Promise<void> {
  const changes = rows.flatMap((row): PublishingChange | [] => {
    const { entry, item, work } = row
    const before = work.document
    if (!before) return []
    const decided = decidePublishing(run, row, before, now)
    const text = isPage(row) && {
      versionId: work.versionId ?? null,
      textDigest: work.textDigest ?? null,
      mayGoLive: mayGoLive(work),
    }
    const record = {
      ...EMPTY_RECORD,
      ...text,
      documentId: before.id,
      intentDigest: intentDigestOf(entry),
      origin: work.origin ?? null,
    }

    if ('reason' in decided) Object.assign(item, decided)
    else if (item.outcome === 'skipped') item.outcome = 'unchanged'
    // No record is left for a calendar's row that stays a draft, nor for one that met an obstacle, so the next import tries again.
    const isDone = entry.intent.to === 'draft' ? isPage(row) : !('reason' in decided)
    if (!isDone || isHistory(entry, now, run.options.backdate) || isDeepStrictEqual(work.record, record)) return []

    const publishing = 'reason' in decided ? {} : decided
    const moves = publishing.publish && currentVersionChange(before, 'published')
    const needsApproval = waitsFor(hasBuiltSite(run.ctx), before.collection) === 'approval'
    return {
      row,
      before,
      needsApproval,
      ...publishing,
      record,
      moves,
      after: afterPublishing(before, publishing, needsApproval),
    }
  })
  for (const change of await commitChanges(run, changes, (tx, made) => carryOut(tx, run.ctx, made))) report(change)
}

async function carryOut(tx: Queryable, ctx: Context, changes: PublishingChange[]): Promise<void> {
  await publishWithDates(tx, ctx, changes)
  const publications = changes.flatMap(({ before, schedule }) =>
    schedule ? { document: before, target: schedule } : [],
  )
  await armEach(tx, ctx, { kind: 'publish' }, publications)
  const dates = publications.flatMap(({ target: { id, pageDate } }) => (pageDate ? { id, at: pageDate } : []))
  await rememberDates(tx, dates)
  const takedowns = changes.flatMap(({ before, takedown }) =>
    takedown ? { document: before, target: { ...takedownOf(before), time: takedown } } : [],
  )
  await armEach(tx, ctx, { kind: 'unpublish' }, takedowns)
  const suspended = changes.flatMap(({ before, schedule }) => (schedule?.suspended ? before : []))
  if (suspended.length > 0) await suspendSchedules(tx, ctx, ofKind('publish', suspended), 'imported')
}

async function publishWithDates(tx: Queryable, ctx: Context, changes: PublishingChange[]): Promise<void> {
  const pages = changes.flatMap(({ before: { id, current, live }, publish }) =>
    publish
      ? { id, versionId: current.id, ...publish, updatedAt: publish.updatedAt ?? (live ? null : publish.at) }
      : [],
  )
  if (pages.length === 0) return
  const dated = sql`jsonb_to_recordset(${jsonb(pages)}) AS dated(id uuid, "versionId" uuid, at timestamp, "updatedAt" timestamp)`
  const chosen = sql`
    SELECT NULL::uuid AS target_id, id AS document_id, "versionId" AS version_id, at AS planned_at, TRUE AS backdated, FALSE AS redate,
      NULL::uuid AS reverts_id, '{"imported": true}'::jsonb AS details
    FROM ${dated}`
  await deployNow(tx, ctx, { badge: 'Pages' }, (deploymentId, at) =>
    publishVersions(tx, ctx, { deploymentId, at, chosen }),
  )
  // Otherwise feeds and sitemaps would say that every old page had changed today.
  await tx.$executeRaw`
    UPDATE live_pages SET updated_at = greatest(published_at, least(dated."updatedAt", (SELECT utc_now()))) FROM ${dated}
    WHERE document_id = dated.id AND document_id = ANY(${uuids(pages.map(({ id }) => id))}) AND dated."updatedAt" IS NOT NULL`
}

function afterPublishing(
  before: DocumentState,
  { publish, schedule, takedown }: Publishing,
  needsApproval: boolean,
): DocumentState {
  const { current } = before
  const pendingAt = ({ at }: ScheduledTime, version: Pending['version'], kept = false): Pending => {
    return { state: needsApproval ? 'needs_approval' : 'armed', at: at.toISOString(), version, kept }
  }
  const pending = { ...before.pending, ...(takedown && { unpublish: pendingAt(takedown, null) }) }
  if (schedule) pending.publish = pendingAt(schedule.time, before.pending.publish?.version ?? current, schedule.kept)
  if (!publish) return { ...before, pending }
  const live = { versionId: current.id, path: current.path }
  return { ...before, pending, live, isDraftBehind: false, current: { ...current, status: 'published' } }
}

function report({ row: { item, entry }, before, needsApproval, publish, schedule, takedown }: PublishingChange): void {
  if (!publish && !schedule && !takedown) return
  const goesNow = schedule?.time.trigger === 'ready' && !needsApproval
  item.outcome = schedule?.suspended ? 'draft' : publish || goesNow ? 'published' : 'scheduled'

  const former = schedule && before.pending.publish
  const isAfterRelease = 'afterRelease' in entry.intent && entry.intent.afterRelease
  const cause = isAfterRelease
    ? 'It follows a release’s change to the page'
    : 'It was waiting for a person when it was exported'
  if (schedule?.suspended) item.reason = `${cause}, and needs re-confirmation.`
  else if (needsApproval) item.needsApproval = true
  if (goesNow) item.notes.push('It goes live with the next sweep, or once the site is built.')
  if (schedule && !goesNow && before.live) item.notes.push('It replaces the live page.')
  if (former) item.notes.push(`Moved from ${formatWithZone(former.at, schedule.time.timeZone)}.`)
  if (!publish && !schedule) item.notes.push('Only its takedown changes.')
}
