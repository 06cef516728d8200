import { expect, test } from 'vitest'
import { suggestSlug } from './suggest-slug'

test.each([
  ['The Daily Planet', 'the-daily-planet'],
  ["  L'Été à Montréal! ", 'lete-a-montreal'],
  ['東京新聞', ''],
  [`${'a'.repeat(63)} b`, 'a'.repeat(63)],
])('the name %j suggests the address %j', (name, slug) => {
  expect(suggestSlug(name)).toBe(slug)
})
