import type { DocumentState } from '@/lib/content/documents/document-state'
import { lacksReview } from '@/lib/content/documents/status'
import { may, whyMayNot } from '@/lib/identity/access/permissions'
import { hasBuiltSite } from '@/lib/platform/config/config'
import { formatWithZone } from '@/lib/platform/time/format'
import { quoted } from '@/lib/platform/words'
import { atOnce, type ScheduledTime, type TimedTarget } from '@/lib/publishing/schedules/arm'
import { ERASES_CORRECTION, whyNotPublishable, whyOutOfOrder } from '@/lib/publishing/schedules/obstacles'
import { versionToSchedule } from '@/lib/publishing/schedules/schedule-publish'
import { whySchedulingOff } from '@/lib/publishing/schedules/scheduling-off'
import { waitsFor } from '@/lib/publishing/schedules/waits-for'
import type { Intent } from '@/lib/transfer/import/entry'
import type { ImportItem } from '@/lib/transfer/import/result'
import { intentDigestOf } from './import-records'
import { isPage, isPost, isScheduledUpdate, mayGoLive, type ImportRun, type OpenRow } from './row'

/** What an import does to the site for one row. */
export interface Publishing {
  /** The page goes live within the import, with these dates. */
  publish?: { at: Date; updatedAt?: Date }
  /** The page goes out with a sweep. `pageDate` is the date that it will have, where that differs from the schedule's time. */
  schedule?: TimedTarget & { time: ScheduledTime; suspended?: boolean; pageDate?: Date }
  takedown?: ScheduledTime
}

/** Why a row goes no further. */
export interface Obstacle extends Pick<ImportItem, 'unlessAsked'> {
  reason: string
}

type IntentToPublish = Exclude<Intent, { to: 'draft' }>

const NEEDS_RECONFIRM = 'Its schedule needs re-confirmation, which an import never gives. Review it in the queue.'

/**
 * Decides what a row's status and times call for, for a document in this state. An empty decision means that the page
 * is as the row says.
 */
export function decidePublishing(
  run: ImportRun,
  row: OpenRow,
  document: DocumentState,
  now: Date,
): Publishing | Obstacle {
  const { entry, work, item } = row
  const { intent } = entry
  if (intent.to === 'draft') {
    const reason = [intent.reason, whatStays(run, row, document)].filter(Boolean).join(' ')
    return reason ? { reason } : {}
  }
  if (work.record?.intentDigest === intentDigestOf(entry)) {
    if (item.outcome !== 'draft') return {}
    const isSuspended = document.pending.publish?.state === 'needs_reconfirm'
    return { reason: isSuspended ? NEEDS_RECONFIRM : whyWaits(row) }
  }

  const isLive = document.live?.versionId === work.versionId
  const takedown = isPage(row) ? row.entry.takedown : undefined
  if (isLive && intent.time.at > now) return { reason: 'It is live already, and has no unpublished changes.' }
  if (isLive && work.isRedated)
    return { reason: 'It has been changed here since it was imported, so it keeps its date.' }
  if (isLive && !takedown) return {}

  // Checked before any reason that mentions a schedule, which only those who may publish are shown.
  const forbidden = whyMayNot(run.ctx, 'publish', document.collection)
  if (forbidden) return { reason: forbidden }
  if (takedown && takedown.at <= now) {
    return { reason: `It expired on ${formatWithZone(takedown.at, takedown.timeZone)}.` }
  }
  if (takedown && takedown.at <= intent.time.at) return { reason: 'It expires before it is published.' }

  const publishing = isLive ? {} : decidePublication(run, row, intent, document, now)
  if ('reason' in publishing) return publishing
  if (takedown && takedown.at.toISOString() !== document.pending.unpublish?.at) {
    publishing.takedown = { at: takedown.at, timeZone: takedown.timeZone, backdated: false }
  }
  const reason = whyNotArmable(run, document, publishing, now)
  return reason ? { reason } : publishing
}

function whyWaits(row: OpenRow): string {
  const waits = 'The new text waits as a draft until someone publishes it.'
  const isByTitle = isPage(row) && row.entry.matchesByTitle && row.work.document?.live
  return isByTitle ? `A live page has this title, and only a row with its slug replaces it. ${waits}` : waits
}

/** Says that a page stays live or scheduled, since someone who marks its row as a draft may believe that this stops it. */
function whatStays({ ctx }: ImportRun, row: OpenRow, { live, pending, collection }: DocumentState): string | undefined {
  if (isPage(row) && row.entry.exported) return undefined
  if (pending.publish?.state === 'armed' && may(ctx, 'publish', collection)) {
    return 'It is scheduled here, and stays so until someone cancels that.'
  }
  return live && (isPage(row) || isPost(row))
    ? 'It is live here, and stays so until someone unpublishes it.'
    : undefined
}

function decidePublication(
  run: ImportRun,
  row: OpenRow,
  intent: IntentToPublish,
  document: DocumentState,
  now: Date,
): Publishing | Obstacle {
  const { current, collection, pending, releases } = document
  const { at, timeZone } = intent.time
  const { publish } = pending
  const asExported = intent.to === 'scheduled' ? intent : undefined
  const waits = waitsFor(hasBuiltSite(run.ctx), collection)
  const suspended = asExported?.state && !(asExported.state === 'needs_approval' && waits === 'approval')

  const isScheduled = publish && (!isPage(row) || publish.version?.id === row.work.versionId)
  if (isScheduled && publish.at === at.toISOString() && (suspended || publish.state !== 'needs_reconfirm')) return {}
  if (publish?.state === 'needs_reconfirm') return { reason: NEEDS_RECONFIRM }
  if (publish && !isScheduled) return { reason: 'Another version is scheduled, and stays so.' }
  // The page would go out without the rest of its release, or over the text that the release was written on.
  if (!publish && releases[0]) {
    return { reason: `It is in the release ${quoted(releases[0].name)}, so an import does not send it out by itself.` }
  }
  if (!publish && row.work.versionId !== current.id) return { reason: 'It has been edited here since it was imported.' }
  if (!publish && document.isDraftBehind) return { reason: ERASES_CORRECTION }
  if (!publish && isPage(row) && !mayGoLive(row.work) && !isScheduledUpdate(row)) return { reason: whyWaits(row) }

  const hasPassed = at <= now
  if (hasPassed && publish && intent.to === 'published') return { reason: 'It is scheduled here, and stays so.' }
  // A calendar's history is about the text that went out then, and not about the edits made since.
  if (hasPassed && document.live && !isPage(row))
    return { reason: 'It is live already, and its newer edits stay as they are.' }
  if (hasPassed && !asExported?.state && intent.to === 'scheduled' && !run.options.backdate) {
    return { reason: 'Its time has passed, so it is not published unless you ask.', unlessAsked: 'backdate' }
  }

  const target = versionToSchedule(document)
  const unpublishable = whyNotPublishable(document, target)
  if (unpublishable) {
    return { reason: unpublishable, ...(lacksReview(current.status, collection) && { unlessAsked: 'approve' }) }
  }

  const kept = target.kept || asExported?.kept
  if (!hasPassed || asExported?.state) {
    return { schedule: Object.assign({}, target, { kept, time: { at, timeZone, backdated: false }, suspended }) }
  }
  if (!waits && !publish) {
    return { publish: { at, updatedAt: intent.to === 'published' ? intent.updatedAt : undefined } }
  }

  const waiting = { ...target, kept: kept || (isPage(row) && row.entry.exported?.followed) }
  // A site's old pages wait for approval in one slot, and not in one each.
  if (waits === 'approval' && intent.to === 'published' && !document.live) {
    return { schedule: { ...waiting, time: atOnce(run.ctx, now), pageDate: at } }
  }
  // A request has an instant for its trigger, or else its approval would move it to that moment, and the page would lose its date.
  return {
    schedule: {
      ...waiting,
      time: { at, timeZone, backdated: true, trigger: waits === 'approval' ? 'instant' : 'ready' },
    },
  }
}

function whyNotArmable({ ctx }: ImportRun, document: DocumentState, publishing: Publishing, now: Date): string | null {
  const { publish, schedule, takedown } = publishing
  const off = (takedown || schedule) && whySchedulingOff(ctx)
  if (off) return off
  if (takedown) return schedule ? null : whyOutOfOrder(document, 'unpublish', takedown)
  const time = schedule?.time ?? (publish && atOnce(ctx, now))
  return time ? whyOutOfOrder(document, 'publish', time) : null
}
