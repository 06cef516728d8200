import moment from 'moment-timezone'
import { MINUTE_MS, zoneRules } from './wall-time'

/** The packaged rules list each change of the clocks, and stop before this. */
const UNTIL = Date.UTC(2500, 0)

/**
 * Makes this process set clocks by the packaged zone rules, if Node's own are older. A release of Node keeps the rules
 * that it was built with, and would put a wall time an hour out wherever a government has changed them since.
 */
export function adoptNewerZoneRules(nodeVersion: string = process.versions.tz ?? '0'): void {
  if (moment.tz.dataVersion <= nodeVersion) return
  // Versions of the rules are named after their year, and Node's agree with the packaged ones on all earlier years.
  const from = Date.UTC(Number.parseInt(nodeVersion), 0)
  zoneRules.presstimeNewerOffset = (at, zone) => {
    const minutesWest = at >= from && at < UNTIL ? moment.tz.zone(zone)?.utcOffset(at) : undefined
    return minutesWest === undefined ? undefined : (0 - minutesWest) * MINUTE_MS
  }
}
