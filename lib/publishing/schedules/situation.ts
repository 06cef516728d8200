import type { ScheduleKind, ScheduleState } from '@/lib/content/documents/pending'
import type { ScheduleView } from './schedule-view'

export type Situation = 'unscheduled' | 'building' | 'overdue' | 'paused' | ScheduleState

/** Waiting for a person outranks being late, since nothing goes out until they act. */
export function situationOf(
  schedule: { state: ScheduleState; overdue: boolean; paused: boolean; waitsForBuild: boolean } | null,
): Situation {
  if (!schedule) return 'unscheduled'
  if (schedule.paused) return 'paused'
  if (schedule.waitsForBuild) return 'building'
  return schedule.state === 'armed' && schedule.overdue ? 'overdue' : schedule.state
}

/** Whether confirming it would arm the current version. Any other schedule is confirmed or approved on its own. */
export function takesCurrent({ kind, state, kept }: Pick<ScheduleView, 'kind' | 'state' | 'kept'>): boolean {
  return kind === 'publish' && state === 'needs_reconfirm' && !kept
}

export interface Shown extends Pick<ScheduleView, 'documentId' | 'kind'> {
  expectedVersionId: string
  expectedPublishAt: string
  expectedFingerprint: string
  expectedLiveVersionId?: string | null
}

/** Names a schedule as it was shown, with the version that confirming or rescheduling it would send out. */
export function asShown(schedule: ScheduleView): Shown {
  const { documentId, kind, removes, versionId, currentVersionId, liveVersionId, publishAt } = schedule
  return {
    documentId,
    kind,
    expectedVersionId: takesCurrent(schedule) ? currentVersionId : versionId,
    expectedPublishAt: publishAt,
    expectedFingerprint: schedule.fingerprint,
    ...(!removes && { expectedLiveVersionId: liveVersionId }),
  }
}

/** Names the schedule that a command replaces or ends, whatever has been saved since. */
export function asSeen(schedule: ScheduleView): { expectedFingerprint: string; expectedPublishAt: string } {
  return { expectedFingerprint: schedule.fingerprint, expectedPublishAt: schedule.publishAt }
}

/** The same for a command that makes a schedule, where the actor may have seen none. */
export function replacing(schedule?: ScheduleView | null): ReturnType<typeof asSeen> | { expectedFingerprint: null } {
  return schedule ? asSeen(schedule) : { expectedFingerprint: null }
}

/** Two versions, or one `whole`, all of whose text is new. */
export type Comparison = { toVersionId: string } & ({ fromVersionId: string } | { whole: true })

/**
 * What to read before confirming: the edits since a version was authorized or, where its own version is at stake,
 * as when it was suspended without an edit, all that would change for readers. A takedown has nothing to read.
 */
export function comparisonOf(schedule: ScheduleView): Comparison | null {
  const { removes, state, versionId, currentVersionId, liveVersionId } = schedule
  if (removes) return null
  const takesEdits = takesCurrent(schedule) && versionId !== currentVersionId
  if (state === 'armed' || takesEdits) return { fromVersionId: versionId, toVersionId: currentVersionId }
  return { ...(liveVersionId ? { fromVersionId: liveVersionId } : { whole: true }), toVersionId: versionId }
}

/** The correction to the live page that publishing would erase, unless the version has it too. */
export function correctionAtRisk({ kind, correctedFromId, liveVersionId }: ScheduleView): Comparison | null {
  return kind === 'publish' && correctedFromId && liveVersionId
    ? { fromVersionId: correctedFromId, toVersionId: liveVersionId }
    : null
}

/** Tells apart the schedules of one document. */
export function keyOf({ documentId, kind = 'publish' }: { documentId: string; kind?: ScheduleKind }): string {
  return `${documentId} ${kind}`
}
