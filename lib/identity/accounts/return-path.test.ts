import fc from 'fast-check'
import { expect, test } from 'vitest'
import { returnPath } from './return-path'

test('a path on this site is kept, with its query', () => {
  expect(returnPath('/w/acme/queue?tab=all')).toBe('/w/acme/queue?tab=all')
  expect(returnPath('/w/acme/documents?q=東京')).toBe('/w/acme/documents?q=%E6%9D%B1%E4%BA%AC')
})

test.each([
  'https://example.com',
  '//example.com',
  '/\\example.com',
  '/\t/example.com',
  '/.//example.com',
  'javascript:alert(1)',
  '//',
  ['/a', '/b'],
  undefined,
])('%j leads home', (asked) => {
  expect(returnPath(asked)).toBe('/')
})

test('no address leads a browser to another site', () => {
  const piece = fc.constantFrom('/', '\\', '.', '..', '\t', '\n', '@', ':', '%2f', '%2e', '?', '#', 'example.com')
  const staysHere = fc.property(fc.array(piece), (pieces) => {
    const path = returnPath(`/${pieces.join('')}`)
    expect(new URL(path, 'https://desk.example.com').origin).toBe('https://desk.example.com')
  })
  fc.assert(staysHere, { seed: 1, numRuns: 5000 })
})
