import { afterEach, expect, test } from 'vitest'
import { startOfDay } from './days'
import { formatInstant } from './format'
import { adoptNewerZoneRules } from './newer-rules'
import { instantsAt, zoneRules } from './wall-time'

afterEach(() => void delete zoneRules.presstimeNewerOffset)

const instants = (wallTime: string, zone: string) => instantsAt(wallTime, zone).map((at) => at.toISOString())

test('on a Node whose zone rules are old, a place that has stopped changing its clocks keeps its time in winter', () => {
  adoptNewerZoneRules('2025c')
  expect(instants('2027-01-15T09:00', 'america/vancouver')).toEqual(['2027-01-15T16:00:00.000Z'])
  expect(instants('2027-03-14T02:30', 'America/Vancouver')).toEqual(['2027-03-14T09:30:00.000Z'])
  expect(formatInstant('2027-01-15T16:00:00Z', 'America/Vancouver')).toBe('Jan 15, 2027 9:00 AM')
  expect(startOfDay('2027-01-15', 'America/Vancouver').toISOString()).toBe('2027-01-15T07:00:00.000Z')

  expect(instants('2020-01-15T09:00', 'America/Vancouver')).toEqual(['2020-01-15T17:00:00.000Z'])
  expect(instants('2027-03-14T02:30', 'America/New_York')).toEqual([])
  expect(instants('2027-11-07T01:30', 'America/New_York')).toHaveLength(2)
  expect(instants('2600-07-01T09:00', 'Europe/London')).toEqual(['2600-07-01T08:00:00.000Z'])
})

test('a Node whose rules are newer keeps them', () => {
  adoptNewerZoneRules('2999a')
  expect(zoneRules.presstimeNewerOffset).toBeUndefined()
})
