import fc from 'fast-check'
import { expect, test } from 'vitest'
import { compareContent } from './compare-content'
import { diffText } from './diff-text'

const diff = (before: string, after: string, budget = 60_000) => diffText(before, after, performance.now() + budget)
const MARKS = { same: ['', ''], removed: ['[-', '-]'], added: ['{+', '+}'] }
const marked = (before: string, after: string) =>
  diff(before, after)
    .map(({ kind, text }) => MARKS[kind].join(text))
    .join('')
const without = (pieces: ReturnType<typeof diff>, left: string) =>
  pieces.flatMap(({ kind, text }) => (kind === left ? [] : text)).join('')

test.each([
  ['It opens on Monday.', 'It opens on Tuesday.', 'It opens on [-Monday-]{+Tuesday+}.'],
  ['a big red door', 'a small blue door', 'a [-big red-]{+small blue+} door'],
  ['会議は月曜日です。', '会議は火曜日です。', '会議は[-月-]{+火+}曜日です。'],
  ['Größe zählt', 'Größen zählt', '[-Größe-]{+Größen+} zählt'],
  ['ok 👍🏻', 'ok 👍🏿', 'ok [-👍🏻-]{+👍🏿+}'],
  ['one\ntwo', 'one\n\ntwo', 'one\n{+\n+}two'],
])('marks only the words that differ in %j', (before, after, expected) => {
  expect(marked(before, after)).toBe(expected)
})

test('both texts can be read back from a diff, with time to spare or with none', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\n', '\r', '日', '😀', '\u200d', '.'), maxLength: 40 })
  fc.assert(
    fc.property(text, text, fc.constantFrom(0, 60_000), (before, after, budget) => {
      const pieces = diff(before, after, budget)
      expect([without(pieces, 'added'), without(pieces, 'removed')]).toEqual([before, after])
    }),
  )
})

test('two unrelated megabytes are given whole once the time is up', () => {
  const noise = (seed: number) => Array.from({ length: 250_000 }, (_, n) => (n * n * seed) % 997).join(' ')
  const pieces = diff(noise(3), noise(7), 50)
  expect(without(pieces, 'added') === noise(3) && without(pieces, 'removed') === noise(7)).toBe(true)
})

test('a comparison covers the path, the extra fields and every locale', () => {
  const text = { title: 'Title', summary: null, body: 'Body', fields: {} }
  const before = { path: 'a', byline: null, leadImage: null, locales: { en: text, de: text, ja: text } }
  const after = { ...before, path: 'b', locales: { en: { ...text, fields: { tag: 1 } }, fr: text, ja: text } }
  expect(
    compareContent(before, after).map(({ locale, presence, fields }) => [locale, presence, fields.map((f) => f.label)]),
  ).toEqual([
    [null, 'kept', ['Path']],
    ['en', 'kept', ['Extra fields']],
    ['de', 'removed', ['Title', 'Body']],
    ['fr', 'added', ['Title', 'Body']],
  ])
})
