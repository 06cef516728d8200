import type { Witnessed } from '../record'
import { firstSightings, grantsOf, groupBy, when } from './grants'

/** Two of the longest faults in a row, and their leases. It catches a takeover that stalls, and is no measure of speed. */
const LONGEST_WAIT_MS = 25_000

export interface Slot {
  versionId: string
  at: number
  seen: number
}

/** When a reader first had each call's pages, if it was armed ahead of its slot and nothing else can have let them out. */
export function slotsSeen(run: Witnessed): Slot[] {
  const standing = groupBy(
    grantsOf(run).filter(({ revokedBy }) => !revokedBy),
    ({ versionId }) => versionId,
  )
  const slots = new Map<object, Slot>()
  for (const { versionId, read } of firstSightings(run)) {
    const [grant, other] = standing(versionId)
    if (!grant || other || slots.has(grant.call) || grant.call.answered >= (grant.call.at ?? 0)) continue
    slots.set(grant.call, { versionId, at: grant.from, seen: read.answered })
  }
  return [...slots.values()]
}

export function nothingStuck(record: Witnessed): string[] {
  return slotsSeen(record)
    .filter(({ at, seen }) => seen - at > LONGEST_WAIT_MS)
    .map(({ at, seen }) => `The slot of ${when(at)} was first seen at ${when(seen)}`)
}
