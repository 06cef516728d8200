import { expect, test } from 'vitest'
import { addDays, mondayOf } from './days'
import { formatCountdown, formatInstant, formatOffset, formatWithZone } from './format'

test.each([
  ['2027-06-03T20:30:00Z', 'America/New_York', 'Jun 3, 2027 4:30 PM'],
  ['2027-06-03T00:00:05Z', 'UTC', 'Jun 3, 2027 12:00:05 AM'],
  ['2027-06-03T12:00:00.250Z', 'UTC', 'Jun 3, 2027 12:00 PM'],
  ['2027-03-13T17:30:00Z', 'Asia/Tokyo', 'Mar 14, 2027 2:30 AM'],
])('%s in %s reads %s', (instant, zone, text) => {
  expect(formatInstant(instant, zone)).toBe(text)
})

test('a zone is named in words, and an offset keeps its minutes', () => {
  expect(formatWithZone('2027-06-03T20:30Z', 'America/New_York')).toBe('Jun 3, 2027 4:30 PM (America/New York)')
  expect(formatOffset('2027-01-01T00:00Z', 'America/St_Johns')).toBe('UTC-3:30')
})

test.each([
  [1, 'in 1 s'],
  [0, 'now'],
  [125_000, 'in 2 min 5 s'],
  [45 * 60_000 + 5_000, 'in 45 min'],
  [51 * 3_600_000, 'in 2 d 3 h'],
  [-180_000, '3 min ago'],
])('%i ms ahead counts down as "%s"', (ahead, text) => {
  expect(formatCountdown(ahead, 0)).toBe(text)
})

test('days and weeks are counted across a clock change', () => {
  expect(addDays('2027-03-13', 2)).toBe('2027-03-15')
  expect(['2027-03-14', '2027-03-15'].map(mondayOf)).toEqual(['2027-03-08', '2027-03-15'])
})
