import moment from 'moment-timezone'
import { Temporal } from 'temporal-polyfill'
import { expect, test } from 'vitest'
import { startOfDay } from './days'
import { DAY_MS, instantsAt, wallTimeOf, zoneRules } from './wall-time'
import { listTimeZones } from './zones'

// Temporal goes by Node's own rules, which another file of this process may have replaced.
delete zoneRules.presstimeNewerOffset

const FROM = Temporal.Instant.from('2026-01-01T00:00Z')
const UNTIL = Date.UTC(2029, 0)

function* changesIn(zone: string) {
  let change = FROM.toZonedDateTimeISO(zone).getTimeZoneTransition('next')
  for (; change && change.epochMilliseconds < UNTIL; change = change.getTimeZoneTransition('next')) yield change
}

/** Both edges of the skipped or repeated stretch, a second to either side, and its inside. */
function wallTimesAround(change: Temporal.ZonedDateTime) {
  const edges = [change.toPlainDateTime(), change.subtract({ seconds: 1 }).toPlainDateTime().add({ seconds: 1 })]
  return edges.flatMap((edge) => [-900, -1, 0, 1, 900].map((seconds) => edge.add({ seconds })))
}

function oracle(wall: Temporal.PlainDateTime, zone: string) {
  const readings = (['earlier', 'later'] as const)
    .map((disambiguation) => wall.toZonedDateTime(zone, { disambiguation }))
    .filter((reading) => reading.toPlainDateTime().equals(wall))
  return [...new Set(readings.map((reading) => reading.epochMilliseconds))]
}

function expectAgreement(wall: Temporal.PlainDateTime, zone: string) {
  const found = instantsAt(wall.toString(), zone)
  expect(found.map(Number), `${wall} in ${zone}`).toEqual(oracle(wall, zone))
  for (const instant of found) expect(wall.equals(wallTimeOf(instant, zone))).toBe(true)
  return found.length
}

test('wall times and the starts of days agree with Temporal around every clock change of every zone', () => {
  const seen = { skipped: 0, repeated: 0 }
  const checked = new Set<string>()
  for (const zone of listTimeZones()) {
    expectAgreement(Temporal.PlainDateTime.from('2027-06-03T16:30'), zone)
    for (const change of changesIn(zone)) {
      // Most changes are shared by many zones, which differ there in nothing but their names.
      const offsets = [change.subtract({ seconds: 1 }), change].map(({ offset }) => offset)
      const key = [change.epochMilliseconds, ...offsets].join()
      if (checked.has(key)) continue
      checked.add(key)
      const counts = wallTimesAround(change).map((wall) => expectAgreement(wall, zone))
      if (counts.includes(0)) seen.skipped++
      if (counts.includes(2)) seen.repeated++
      for (const day of [change.toPlainDate(), change.toPlainDate().add({ days: 1 })]) {
        expect(+startOfDay(day.toString(), zone), `${day} in ${zone}`).toBe(day.toZonedDateTime(zone).epochMilliseconds)
      }
    }
  }
  expect(seen.skipped).toBeGreaterThan(60)
  expect(seen.repeated).toBeGreaterThan(60)
})

test.each([
  ['Pacific/Apia', '2011-12-30T12:00', 0],
  ['Pacific/Kwajalein', '1969-09-30T12:00', 2],
  ['Africa/Monrovia', '1972-01-07T00:44:29', 0],
  ['Africa/Monrovia', '1971-06-01T12:00', 1],
  ['Asia/Pyongyang', '2015-08-14T23:45', 2],
])('a change of an odd size is followed: %s at %s', (zone, wallTime, count) => {
  expect(expectAgreement(Temporal.PlainDateTime.from(wallTime), zone)).toBe(count)
})

test("the process's own clock change disturbs no other zone", () => {
  expect(new Date(2027, 2, 14, 2, 30).getHours()).toBe(3)
  for (const zone of ['Asia/Tokyo', 'UTC', 'Europe/Paris']) {
    for (const wallTime of ['2027-03-14T02:30', '2027-11-07T01:30']) {
      expect(expectAgreement(Temporal.PlainDateTime.from(wallTime), zone)).toBe(1)
    }
  }
})

test("no zone keeps an offset for less than five days, on which remembering each day's offset depends", () => {
  const spans = moment.tz.names().flatMap((name) => {
    const { untils, offsets } = moment.tz.zone(name)!
    const changes = untils.filter((_, index) => offsets[index] !== (offsets[index + 1] ?? offsets[index]))
    return changes.slice(1).map((change, index) => change - changes[index]!)
  })
  expect(spans.reduce((least, span) => Math.min(least, span))).toBeGreaterThan(5 * DAY_MS)
})
