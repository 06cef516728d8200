import { firstSightings, grantsOf, groupBy, isoTime } from './grants'
import type { Observations } from '../record'

/**
 * Room for two of the longest faults in a row, and their leases. The limit catches a stalled takeover, and measures no
 * speed.
 */
const LONGEST_WAIT_MS = 25_000

export interface Slot {
  versionId: string
  at: number
  seen: number
}

/**
 * When a reader first saw each call's pages, for calls that were armed ahead of their slot and were the pages' only
 * grant.
 */
export function slotsSeen(run: Observations): Slot[] {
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

export function nothingStuck(record: Observations): string[] {
  return slotsSeen(record)
    .filter(({ at, seen }) => seen - at > LONGEST_WAIT_MS)
    .map(({ at, seen }) => `The slot of ${isoTime(at)} was first seen at ${isoTime(seen)}`)
}
