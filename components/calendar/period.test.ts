import { expect, test } from 'vitest'
import { periodOf } from './period'

test.each([
  ['month', '2027-02-10', { from: '2027-02-01', days: 28, title: 'February 2027', next: '2027-03-01' }],
  ['month', '2027-05-31', { from: '2027-04-26', days: 42, previous: '2027-04-01', next: '2027-06-01' }],
  ['month', '2027-01-31', { from: '2026-12-28', days: 35, previous: '2026-12-01', next: '2027-02-01' }],
  ['week', '2027-01-03', { from: '2026-12-28', days: 7, title: 'Dec 28 – Jan 3, 2027', next: '2027-01-10' }],
  ['agenda', '2027-03-13', { from: '2027-03-13', days: 28, previous: '2027-02-13', next: '2027-04-10' }],
] as const)('the %s around %s covers its days and leads to its neighbours', (view, date, period) => {
  expect(periodOf(view, date)).toMatchObject(period)
})
