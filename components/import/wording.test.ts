import { expect, test } from 'vitest'
import { OUTCOMES, type ImportItem, type ImportResult } from '@/lib/transfer/import/result'
import { readInBothOrders, summarizeImport, whyNothingToImport } from './wording'

const NOW = Date.parse('2027-01-01T00:00:00Z')

function resultOf(items: Partial<ImportItem>[], dryRun = true): ImportResult {
  const counts = OUTCOMES.map((outcome) => [outcome, items.filter((item) => item.outcome === outcome).length])
  return { dryRun, timeZone: 'Europe/Paris', counts: Object.fromEntries(counts), items } as ImportResult
}

test('one sentence says what goes live, what is scheduled for when and in which zone, and what does not go out', () => {
  const result = resultOf([
    { outcome: 'published', publishAt: '2019-01-01T00:00:00Z' },
    { outcome: 'scheduled', publishAt: '2055-07-01T07:00:00Z' },
    { outcome: 'scheduled', publishAt: '2055-06-03T14:30:00Z' },
    { outcome: 'draft', publishAt: '2060-01-01T00:00:00Z' },
    { outcome: 'error' },
  ])
  expect(summarizeImport(result, false, NOW)).toBe(
    '1 page will go live now, 2 pages will be scheduled from Jun 3, 2055 4:30 PM to Jul 1, 2055 9:00 AM ' +
      '(Europe/Paris), and 1 draft will be kept off the site.',
  )
})

test('a page that waits for a person or a build is not said to be live', () => {
  const result = resultOf([{ outcome: 'published' }, { outcome: 'published', needsApproval: true }], false)
  expect(summarizeImport(result, true, NOW)).toBe(
    '1 page will go live with the next build and 1 page will go out only once a second person approves.',
  )
})

test('a live page that only gains a takedown is not said to be scheduled', () => {
  const result = resultOf([
    { outcome: 'scheduled', publishAt: '2019-01-01T00:00:00Z', unpublishAt: '2055-01-01T00:00:00Z' },
  ])
  expect(summarizeImport(result, false, NOW)).toBe('1 takedown will be scheduled.')
})

test('an import that would change nothing says why', () => {
  expect(whyNothingToImport(resultOf([]))).toBe('The file has no rows or posts.')
  expect(whyNothingToImport(resultOf([{ outcome: 'unchanged' }]))).toBe('Everything in the file is already here.')
  expect(whyNothingToImport(resultOf([{ outcome: 'skipped' }, { outcome: 'error' }]))).toBe(
    '1 row is skipped and 1 row has an error. The list says why.',
  )
  expect(whyNothingToImport(resultOf([{ outcome: 'error' }, { outcome: 'planned' }]))).toBeNull()
})

test('taking a plan off the calendar is a change, though its row is skipped', () => {
  const result = resultOf([{ outcome: 'skipped', earlierPlan: 'removed' }])
  expect([whyNothingToImport(result), summarizeImport(result, false, NOW)]).toEqual([
    null,
    '1 plan will be taken off the calendar.',
  ])
})

test('the question about day and month uses a date that shows the difference', () => {
  expect(readInBothOrders('5.11.2027 9:00')).toEqual({ written: '5.11.2027', dmy: 'November 5', mdy: 'May 11' })
  for (const cell of ['04/04/2027', '2027-04-03', 'soon', undefined]) {
    expect(readInBothOrders(cell)).toEqual({ written: '03/04/2027', dmy: 'April 3', mdy: 'March 4' })
  }
})
