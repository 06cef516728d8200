import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isRefusal } from '@/lib/platform/refusal'
import { resolveTime, type TimeInput } from './time-input'
import { listTimeZones, timeZoneSchema } from './zones'

const now = new Date('2027-01-01T00:00:00Z')
const timeZone = 'America/New_York'
const resolve = (input: TimeInput) => resolveTime(input, { now, defaultZone: 'Europe/Paris' })
const refusal = (fields: object) => expect.objectContaining({ name: 'Refusal', ...fields })

test('a skipped time is refused with the reason', () => {
  expect(() => resolve({ wallTime: '2027-03-14T02:30', timeZone })).toThrow(
    refusal({ code: 'TIME_NONEXISTENT', message: expect.stringContaining('clocks go forward') }),
  )
})

test('a repeated time is refused with its two instants, and either can then be chosen', () => {
  const candidates = ['2027-11-07T05:30:00.000Z', '2027-11-07T06:30:00.000Z']
  expect(() => resolve({ wallTime: '2027-11-07T01:30', timeZone })).toThrow(
    refusal({ code: 'TIME_AMBIGUOUS', details: { candidates } }),
  )
  for (const publishAt of candidates) {
    expect(resolve({ publishAt, timeZone })).toEqual({ at: new Date(publishAt), timeZone, backdated: false })
  }
})

test.each([
  ['2027-06-03T16:30Z', '2027-06-03T16:30:00.000Z'],
  ['2027-06-03T16:30:15.25+05:30', '2027-06-03T11:00:15.250Z'],
  ['2027-06-03T16:30:00-0800', '2027-06-04T00:30:00.000Z'],
  ['2027-06-03T16:30:00.123000Z', '2027-06-03T16:30:00.123Z'],
  ['2027-06-03T16:30:59.999001Z', '2027-06-03T16:30:59.999Z'],
])('%s is kept to the millisecond', (publishAt, at) => {
  expect(resolve({ publishAt })).toEqual({ at: new Date(at), timeZone: 'Europe/Paris', backdated: false })
})

test.each<TimeInput>([
  {},
  { publishAt: '2027-06-03T16:30Z', wallTime: '2027-06-03T16:30', timeZone },
  { publishAt: '2027-02-30T09:00:00Z' },
  { publishAt: '2027-06-03T16:30:00' },
  { publishAt: '2027-06-03' },
  { publishAt: '2027-06-03T24:00Z' },
  { publishAt: '2027-06-03T16:30+25:00' },
  { publishAt: '9999-12-31T23:00-05:00' },
  { publishAt: '1000-01-01T00:00+01:00', backdate: true },
  { wallTime: '2027-06-03T16:30' },
  { wallTime: '2027-06-03T16:30Z', timeZone },
  { wallTime: '2027-02-29T09:00', timeZone },
  { wallTime: '0001-01-01T00:00', timeZone, backdate: true },
  { wallTime: '9999-12-31T23:00', timeZone },
])('%j is refused as invalid', (input) => {
  expect(() => resolve(input)).toThrow(refusal({ code: 'VALIDATION' }))
})

test('a past time needs backdate, and only a past time is marked back-dated', () => {
  const publishAt = '2026-12-31T23:59:59.999Z'
  expect(() => resolve({ publishAt })).toThrow(refusal({ code: 'TIME_IN_PAST' }))
  expect(resolve({ publishAt, backdate: true }).backdated).toBe(true)
  expect(resolve({ publishAt: now.toISOString(), backdate: true }).backdated).toBe(false)
})

test('whatever looks like a time gives an instant or a refusal', () => {
  const text = fc.stringMatching(/^\d{4}-[01]\d-[0-3]\dT[0-2]\d:[0-6]\d(:[0-6]\d(\.\d{1,9})?)?(Z|[+-]\d\d:\d\d)?$/)
  const field = fc.constantFrom('publishAt', 'wallTime')
  fc.assert(
    fc.property(field, text, fc.constantFrom(...listTimeZones()), (name, value, zone) => {
      try {
        return /^[1-9]\d{3}-/.test(resolve({ [name]: value, timeZone: zone, backdate: true }).at.toISOString())
      } catch (error) {
        return isRefusal(error)
      }
    }),
    { numRuns: 1000 },
  )
})

test('every listed zone is accepted under the name given', () => {
  const zones = [...listTimeZones(), 'Asia/Calcutta', 'Etc/GMT+5', 'CET']
  expect(zones).toContain('Asia/Kolkata')
  expect(zones.map((zone) => timeZoneSchema.parse(zone))).toEqual(zones)
})

test.each(['', '+05:00', 'BST', 'PST', 'SystemV/EST5', 'Mars/Olympus', 'Europe/Paris\0'])(
  '%j is not a zone',
  (name) => {
    expect(timeZoneSchema.safeParse(name).success).toBe(false)
  },
)
