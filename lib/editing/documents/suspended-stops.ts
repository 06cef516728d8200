import type { TimelineStop } from './get-timeline'

/** What a stop does to the page: it puts a version up or, with none, takes the page down. */
type Step = Pick<TimelineStop, 'id' | 'versionId'>

/** A version that has yet to be saved. */
const UNSAVED = 'unsaved'

export const isPending = ({ role }: TimelineStop): boolean => role === 'schedule' || role === 'release'

/** Whether a stop can be suspended: it has a date, and is not suspended yet. */
const isOnItsWay = (stop: TimelineStop): boolean =>
  isPending(stop) && stop.state !== 'planning' && stop.state !== 'needs_reconfirm'

const stepsOf = (timeline: TimelineStop[]): TimelineStop[] => timeline.filter(({ role }) => role !== 'draft')

/** For each step with a version, the last version to be up before it and whether it still is. */
function predecessors(steps: Step[]): Map<string, string> {
  return new Map(
    steps.flatMap(({ id, versionId }, place) => {
      const earlier = steps.slice(0, place)
      const last = earlier.findLast((step) => step.versionId)
      return versionId ? [[id, `${last?.versionId} ${last === earlier.at(-1)}`]] : []
    }),
  )
}

/** The stops that `reviewTimelines` would suspend if the page had these steps, and those that `isChanged` picks. */
function suspendedWith(
  timeline: TimelineStop[],
  steps: Step[],
  isChanged: (stop: TimelineStop) => boolean = () => false,
): TimelineStop[] {
  const [before, after] = [predecessors(stepsOf(timeline)), predecessors(steps)]
  return timeline.filter(
    (stop) =>
      isOnItsWay(stop) && (isChanged(stop) || (after.has(stop.id) && after.get(stop.id) !== before.get(stop.id))),
  )
}

/** The steps once `step` stands before the stops that `laterIds` names, in place of any with its id. */
function placed(timeline: TimelineStop[], step: Step, laterIds: string[]): Step[] {
  const others = stepsOf(timeline).filter(({ id }) => id !== step.id)
  const isLater = ({ id }: Step): boolean => laterIds.includes(id)
  return [...others.filter((each) => !isLater(each)), step, ...others.filter(isLater)]
}

export function suspendedByDraftSave(timeline: TimelineStop[]): TimelineStop[] {
  return timeline.filter((stop) => isOnItsWay(stop) && stop.pinsDraft)
}

/** The stops that a save at a pending one suspends, itself included. */
export function suspendedBySaveAt(timeline: TimelineStop[], id: string, laterIds: string[]): TimelineStop[] {
  return suspendedWith(timeline, placed(timeline, { id, versionId: UNSAVED }, laterIds), (stop) => stop.id === id)
}

/** The stops that taking the page out of a release suspends, that release included. */
export function suspendedByTakingOut(timeline: TimelineStop[], id: string): TimelineStop[] {
  return suspendedWith(
    timeline,
    stepsOf(timeline).filter((stop) => stop.id !== id),
    (stop) => stop.id === id,
  )
}

/** The releases that are suspended if the page's own publication puts up this version, before the stops of `laterIds`. */
export function suspendedByPublishing(timeline: TimelineStop[], versionId: string, laterIds: string[]): TimelineStop[] {
  const steps = placed(timeline, { id: 'publish', versionId }, laterIds)
  return suspendedWith(timeline, steps).filter(({ role }) => role === 'release')
}

/** The releases that are suspended by a change which cancels the page's own schedules and takes it off the site. */
export function suspendedByRemoval(
  timeline: TimelineStop[],
  change: 'unpublish' | 'archive' | 'delete',
): TimelineStop[] {
  const ofRole = (role: TimelineStop['role']): Step[] => timeline.filter((stop) => stop.role === role)
  return suspendedWith(
    timeline,
    [...ofRole('live'), { id: change, versionId: null }, ...ofRole('release')],
    ({ role, versionId }) =>
      role === 'release' && (change === 'delete' || (change === 'archive' && versionId !== null)),
  )
}

/** What is suspended when a version is moved back in review. A schedule of the draft is cancelled instead. */
export function suspendedByMoveBack(timeline: TimelineStop[], versionId: string, isDraft: boolean): TimelineStop[] {
  return timeline.filter(
    (stop) => isOnItsWay(stop) && stop.versionId === versionId && (stop.role === 'release' || !isDraft),
  )
}
