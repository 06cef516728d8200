import { expect, test } from 'vitest'
import { filterOf } from './filters'

const none = { document: null, person: null, action: null, from: null, to: null, cursor: null }

test('a range of days takes in the whole of its last day in the viewer’s zone, across a clock change', () => {
  expect(filterOf({ ...none, from: '2027-03-28', to: '2027-03-28' }, 'Europe/Berlin')).toEqual({
    from: '2027-03-27T23:00:00.000Z',
    to: '2027-03-28T22:00:00.000Z',
  })
})

test.each(['2027-02-30', 'yesterday', '9999-12-31'])('%s is passed on to be refused, not dropped', (to) => {
  expect(filterOf({ ...none, to }, 'UTC')).toEqual({ to })
})
