import type { ReleaseState } from '@/lib/content/documents/pending'
import { formatWithZone } from '@/lib/platform/time/format'
import { plural, quoted } from '@/lib/platform/words'
import type { ReleaseSummary, ReleaseView } from './release-view'

export const RELEASE_STEPS = ['schedule', 'confirm', 'publish', 'split', 'cancel'] as const

export type ReleaseStep = (typeof RELEASE_STEPS)[number]

const STANDING: Record<ReleaseState, string> = {
  planning: 'is being planned, and has no date',
  armed: 'is scheduled',
  needs_reconfirm: 'needs re-confirmation',
  needs_approval: 'needs approval',
  live: 'has gone out',
}

/** `“Spring” needs approval for Jun 4, 2040 9:00 AM (Europe/Paris).` */
export function describeStanding(
  { name, state, publishAt }: Pick<ReleaseSummary, 'name' | 'state' | 'publishAt'>,
  zone: string,
): string {
  const time = publishAt && state !== 'live' ? ` for ${formatWithZone(publishAt, zone)}` : ''
  return `${quoted(name)} ${STANDING[state]}${time}.`
}

/** Why the caller cannot take a step with a release now. Null if they can. Confirming is also how a second person approves. */
export function whyNotStep(release: ReleaseSummary, step: ReleaseStep, zone: string): string | null {
  const { actions } = release
  const action = actions[step] ?? (step === 'confirm' ? actions.approve : undefined)
  if (action) return action.unavailable ?? null
  const isReady = step === 'split' && actions.edit
  return isReady ? 'All of it is ready, so there is nothing to split off.' : describeStanding(release, zone)
}

interface When {
  now: Date
  zone: string
  /** The time that scheduling gives it. */
  at?: Date
}

/** What a step would send out and when, in a sentence for someone who has no screen. */
export function describeStep(release: ReleaseView, step: ReleaseStep, when: When): string {
  const { name, itemCount, removals, readiness, state, accepts, requireSecondApprover } = release
  if (step === 'cancel') return `${quoted(name)} would lose its date, and keep its ${plural(itemCount, 'page')}.`
  if (step === 'confirm' && accepts === 'text') {
    return `This would accept only the text of ${quoted(name)}. Someone else must then accept its time.`
  }
  const isApproval = step === 'confirm' && state === 'needs_approval'
  const time = `${timeOfStep(release, step, when)}${requireSecondApprover && !isApproval ? ', once a second person approves' : ''}`
  if (step === 'split') {
    const rest = state === 'planning' ? `stay in ${quoted(name)}` : `go out ${time}`
    return `${plural(readiness.notReady, 'page')} would move to a new release, and ${plural(itemCount - readiness.notReady, 'page')} would ${rest}.`
  }
  const changes = [
    ...(itemCount > removals ? [`publish ${plural(itemCount - removals, 'page')}`] : []),
    ...(removals > 0 ? [`take down ${plural(removals, 'page')}`] : []),
  ]
  const leftOut =
    step === 'confirm' && readiness.baseChanged > 0
      ? ` An earlier change would be left out of ${plural(readiness.baseChanged, 'page')}.`
      : ''
  return `${quoted(name)} would ${changes.join(' and ')} ${time}.${leftOut}`
}

function timeOfStep({ publishAt, atOnce }: ReleaseView, step: ReleaseStep, { now, zone, at }: When): string {
  const instant = at ?? (step === 'publish' || atOnce || !publishAt ? now : new Date(publishAt))
  return instant <= now ? 'now' : `on ${formatWithZone(instant, zone)}`
}
