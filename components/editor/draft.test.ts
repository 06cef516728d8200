import fc from 'fast-check'
import { expect, test } from 'vitest'
import { pathSchema } from '@/lib/content/documents/content-schema'
import { suggestPath } from '@/lib/content/documents/suggest-path'
import { keepMine } from './draft'

const text = { title: 'Title', summary: null, body: 'Body', fields: {} }
const base = { path: 'a', byline: null, leadImage: null, locales: { en: text, de: text } }

test('keeping mine keeps each field that I changed and takes the rest from the colleague', () => {
  const mine = { ...base, byline: 'Desk', locales: { en: { ...text, body: 'Mine', summary: '' }, de: text } }
  const their = { title: 'Theirs', summary: 'Theirs', body: 'Theirs', fields: { tag: 1 } }
  expect(keepMine(base, mine, { ...base, path: 'b', locales: { en: their, fr: text } })).toEqual({
    path: 'b',
    byline: 'Desk',
    leadImage: null,
    locales: { en: { ...their, body: 'Mine' }, fr: text },
  })
})

test('a locale that I wrote in survives its removal by a colleague, and one locale always remains', () => {
  const theirs = { ...base, locales: { en: text } }
  const written = { ...base, locales: { en: text, de: { ...text, body: 'Meins' } } }
  expect(keepMine(base, written, theirs).locales).toEqual(written.locales)
  expect(keepMine(base, { ...base, locales: { de: text } }, theirs).locales).toEqual({ de: text })
})

test.each([
  ['What’s new in 4.4?', 'whats-new-in-4-4'],
  ['Größe & Maß', 'größe-maß'],
  ['東京の新しい図書館、開館', '東京の新しい図書館-開館'],
  ['नई किताब', 'नई-किताब'],
  ['❤️ !', ''],
  ['word '.repeat(30), Array(16).fill('word').join('-')],
])('the title %j suggests the path %j', (title, path) => {
  expect(suggestPath(title)).toBe(path)
})

test('a suggested path is always one that a save accepts', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', maxLength: 200 }), (title) => {
      expect(pathSchema.safeParse(suggestPath(title) || 'empty').success).toBe(true)
    }),
  )
})
