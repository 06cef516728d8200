import fc from 'fast-check'
import { expect, test } from 'vitest'
import { pathSchema } from '@/lib/content/documents/content-schema'
import { suggestPath } from '@/lib/content/documents/suggest-path'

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
