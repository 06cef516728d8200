import { expect, test } from 'vitest'
import { LIMITS } from '@/lib/platform/limits'
import { toSend, type Picked } from './picked'

function file(path: string, size = 10): Picked {
  return { path, blob: Object.defineProperty(new File([], path.split('/').at(-1)!), 'size', { value: size }) }
}

test('one file is sent as it is, and of a folder only the Markdown and images are packed', () => {
  const calendar = file('plan.csv')
  expect(toSend([calendar])).toBe(calendar.blob)
  const wanted = [file('site/post.md'), file('site/cover.png')]
  expect(toSend([...wanted, file('site/package.json'), file('site/film.mov', 2 ** 40)])).toEqual(wanted)
  expect(toSend([file('site/post.md')])).toHaveLength(1)
})

test.each([
  ['two calendars', [file('a.csv'), file('b.csv')], 'Import “a.csv” by itself'],
  ['a calendar beside Markdown', [file('a.md'), file('b.XLSX')], 'Import “b.XLSX” by itself'],
  ['a folder without Markdown', [file('plans/a.csv'), file('plans/b.png')], 'no Markdown'],
  ['an empty folder', [], 'no Markdown'],
  ['an empty file', [file('a.csv', 0)], '“a.csv” is empty'],
  ['too much text', [file('a.xml', LIMITS.importTextBytes + 1)], 'more than 256 MB'],
  ['too large a zip', [file('a.zip', LIMITS.importBytes + 1)], 'more than 1 GB'],
  ['too large a folder', [file('a/b.md'), file('a/c.png', LIMITS.importBytes)], 'more than 1 GB'],
])('%s is refused before anything is sent', (_, picked, message) => {
  expect(() => toSend(picked)).toThrow(message)
})
