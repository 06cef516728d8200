import { expect, test } from 'vitest'
import { draftAt, PRESETS, readDraft } from './time-draft'
import { readTypedTime } from './typed-time'

const zone = 'America/New_York'

test.each([
  ['9', '09:00:00'],
  ['930', '09:30:00'],
  ['9:30pm', '21:30:00'],
  [' 9.30 P.M. ', '21:30:00'],
  ['21:30:15', '21:30:15'],
  ['12am', '00:00:00'],
  ['12 PM', '12:00:00'],
  ['noon', '12:00:00'],
  ['２１：３０', '21:30:00'],
  ...['', '24', '9:60', '9:3', '13pm', '0am', 'soon'].map((typed) => [typed, null]),
])('%j is read as %j', (typed, time) => {
  expect(readTypedTime(typed!)).toBe(time)
})

test.each([
  ['2027-06-11T04:00:00.000Z', 'America/Los_Angeles', '2027-06-10'],
  ['2027-06-11T04:00:00.250Z', 'America/Los_Angeles', '2027-06-10'],
  ['2027-11-07T06:30:15.001Z', zone, '2027-11-07'],
])('%s reopened and saved five times in %s stays put, on %s', (instant, enteredIn, day) => {
  let at = instant
  for (let round = 0; round < 5; round++) {
    const draft = draftAt(at, enteredIn)
    expect(draft.day).toBe(day)
    at = readDraft(draft).at!
  }
  expect(at).toBe(instant)
})

test('changing a field lets go of the instant that the picker opened with', () => {
  const draft = draftAt('2027-06-03T13:00:15.250Z', zone)
  expect(readDraft({ ...draft, time: '9' }).at).toBe('2027-06-03T13:00:00.000Z')
  expect(readDraft({ ...draft, zone: 'UTC' }).at).toBe('2027-06-03T09:00:15.000Z')
})

test('a skipped time names no instant, and a repeated one none until it is chosen', () => {
  expect(readDraft({ day: '2027-03-14', time: '2:30', zone, exact: null })).toMatchObject({
    at: null,
    problem: { message: expect.stringContaining('does not exist') },
  })
  const repeated = { day: '2027-11-07', time: '1:30', zone, exact: null }
  const candidates = ['2027-11-07T05:30:00.000Z', '2027-11-07T06:30:00.000Z'] as const
  expect(readDraft(repeated)).toEqual({ at: null, candidates })
  expect(readDraft({ ...repeated, exact: candidates[1] }).at).toBe(candidates[1])
})

test("presets count from the chosen zone's day, across a clock change", () => {
  const saturdayNight = Date.parse('2027-03-14T03:00:20Z')
  expect(PRESETS.map(({ draft }) => readDraft(draft(saturdayNight, zone)).at)).toEqual([
    '2027-03-14T03:06:00.000Z',
    '2027-03-14T04:01:00.000Z',
    '2027-03-14T13:00:00.000Z',
    '2027-03-15T13:00:00.000Z',
  ])
})
