import { expect, test } from 'vitest'
import { fold } from './fold'

test('folding loses nothing and splits no character', () => {
  const text = `a${'😀'.repeat(500)}a`
  const parts = Object.values(fold(text, { first: false, last: false })!)
  expect(parts.join('')).toBe(text)
  expect(parts.every((part) => part.isWellFormed())).toBe(true)
  expect(fold('Short.', { first: false, last: false })).toBeNull()
})
