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

/** What readers would see change, from the version before a schedule's to the one that it would arm. Null for a takedown. */
export function comparisonOf(schedule: ScheduleView): Comparison | null {
  const { removes, versionId, currentVersionId, previousVersionId, previousIsLive } = schedule
  if (removes) return null
  const from = previousVersionId && previousIsLive ? { fromVersionId: previousVersionId } : { whole: true as const }
  return { ...from, toVersionId: takesCurrent(schedule) ? currentVersionId : versionId }
}

/** The edits that the draft has had since the version that a publication names. Null if it has had none. */
export function editsSince({ kind, versionId, currentVersionId }: ScheduleView): Comparison | null {
  return kind === 'publish' && versionId !== currentVersionId
    ? { fromVersionId: versionId, toVersionId: currentVersionId }
    : null
}

/** The change to what comes before a schedule that its version may lack, and would then erase. */
export function correctionAtRisk({ baseChanged, correctedFromId, previousVersionId }: ScheduleView): Comparison | null {
  if (!previousVersionId) return null
  if (correctedFromId) return { fromVersionId: correctedFromId, toVersionId: previousVersionId }
  return baseChanged ? { whole: true, toVersionId: previousVersionId } : null
}

/** The same for the other version that could be armed in place of that one, by `keep` or by `replace`. */
export function otherCorrectionAtRisk(schedule: ScheduleView): Comparison | null {
  return correctionAtRisk({ ...schedule, baseChanged: false, correctedFromId: schedule.otherCorrectedFromId })
}

/** Identifies a schedule, since a document can have one of each kind. */
export function keyOf({ documentId, kind = 'publish' }: { documentId: string; kind?: ScheduleKind }): string {
  return `${documentId} ${kind}`
}
