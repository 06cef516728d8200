import type { ScheduleKind, ScheduleState } from '@/lib/content/documents/pending'
import type { ScheduleView } from './schedule-view'

export type Situation = 'unscheduled' | 'building' | 'overdue' | 'paused' | ScheduleState

/** A schedule's state as screens name it, which also tells whether an armed one is paused, being built or overdue. */
export function situationOf(
  schedule: { state: ScheduleState; overdue: boolean; paused: boolean; waitsForBuild: boolean } | null,
): Situation {
  if (!schedule) return 'unscheduled'
  if (schedule.paused) return 'paused'
  if (schedule.waitsForBuild) return 'building'
  return schedule.state === 'armed' && schedule.overdue ? 'overdue' : schedule.state
}

/** Whether confirming a schedule would arm the current version, and not the one that the schedule names. */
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

/** Names the schedule that an operation replaces or ends, whatever has been saved since. */
export function asSeen(schedule: ScheduleView): { expectedFingerprint: string; expectedPublishAt: string } {
  return { expectedFingerprint: schedule.fingerprint, expectedPublishAt: schedule.publishAt }
}

/** Names the schedule that a new one replaces, or says that the actor saw none. */
export function replacing(schedule?: ScheduleView | null): ReturnType<typeof asSeen> | { expectedFingerprint: null } {
  return schedule ? asSeen(schedule) : { expectedFingerprint: null }
}

/** Two versions to compare, or one version that is shown `whole`, as if all of its text were new. */
export type Comparison = { toVersionId: string } & ({ fromVersionId: string } | { whole: true })

/**
 * What to read before confirming or approving a schedule. If that would arm a newer version, it is the edits since the
 * scheduled one. Otherwise it is all that would change for readers. A takedown has nothing to read.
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

/** Identifies a schedule, since a document can have one of each kind. */
export function keyOf({ documentId, kind = 'publish' }: { documentId: string; kind?: ScheduleKind }): string {
  return `${documentId} ${kind}`
}
