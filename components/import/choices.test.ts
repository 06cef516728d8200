import { expect, test } from 'vitest'
import type { ImportItem, TableLayout } from '@/lib/transfer/import/result'
import { columnChange, FIRST_CHOICES, optionsOf, questionsFor, readAddress, withChange } from './choices'

const item = (fields: Partial<ImportItem>) => ({ outcome: 'skipped', ...fields }) as ImportItem

test('nothing is back-dated or approved at first, and only an export goes to no collection', () => {
  expect(optionsOf(FIRST_CHOICES, undefined, 'posts')).toEqual({ collection: 'posts', plan: true })
  expect(optionsOf(FIRST_CHOICES, 'presstime', 'posts')).toEqual({ plan: true })
  expect(optionsOf(withChange(FIRST_CHOICES, { collection: 'guides' }), 'presstime', 'posts').collection).toBe('guides')
})

test('another sheet forgets what was said of the columns and dates of the last', () => {
  const choices = { set: { columns: { title: 'Topic' }, dateOrder: 'dmy', timeZone: 'UTC' } } as const
  expect(withChange(choices, { sheet: 'May' }).set).toEqual({ sheet: 'May', timeZone: 'UTC' })
})

test('a column has one role, and another date column is asked about afresh', () => {
  const table = { columns: { title: 'Topic', date: 'Due' } } as TableLayout
  expect(columnChange({}, table, 'slug', 'Topic')).toStrictEqual({ columns: { title: null, slug: 'Topic' } })
  expect(columnChange({ columns: { slug: null } }, table, 'date', 'Out')).toStrictEqual({
    columns: { slug: null, date: 'Out' },
    dateOrder: undefined,
  })
})

test('a question is asked only where rows depend on it, with their number', () => {
  const items = [item({ unlessAsked: 'backdate' }), item({ unlessAsked: 'backdate' }), item({ outcome: 'planned' })]
  expect(questionsFor(FIRST_CHOICES, [item({})], false)).toEqual([])
  expect(questionsFor(FIRST_CHOICES, items, false)).toEqual([
    { question: 'backdate', rows: 2 },
    { question: 'plan', rows: 1 },
  ])
})

test('a yes can be taken back, and its number is dropped once another change may have made it wrong', () => {
  const ticked = { question: 'approve', rows: 3 } as const
  const choices = { set: { approve: true }, ticked }
  expect(questionsFor(choices, [], false)).toEqual([ticked])
  expect(questionsFor(withChange(choices, { backdate: false }), [], false)).toEqual([
    { question: 'approve', rows: null },
  ])
  expect(questionsFor({ set: { approve: false }, ticked }, [], true)).toEqual([ticked])
})

test('an address may be typed without its scheme', () => {
  expect(['example.com', 'http://example.com/blog', 'ftp://example.com', 'my site'].map(readAddress)).toEqual([
    'https://example.com',
    'http://example.com/blog',
    null,
    null,
  ])
})
