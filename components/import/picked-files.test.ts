import { expect, test } from 'vitest'
import { LIMITS } from '@/lib/platform/limits'
import { filesToSend, type PickedFile } from './picked-files'

function file(path: string, size = 10): PickedFile {
  return { path, blob: Object.defineProperty(new File([], path.split('/').at(-1)!), 'size', { value: size }) }
}

test('one file is sent as it is, and of a folder only the Markdown and images are packed', () => {
  const calendar = file('plan.csv')
  expect(filesToSend([calendar])).toBe(calendar.blob)
  const wanted = [file('site/post.md'), file('site/cover.png')]
  expect(filesToSend([...wanted, file('site/package.json'), file('site/film.mov', 2 ** 40)])).toEqual(wanted)
  expect(filesToSend([file('site/post.md')])).toHaveLength(1)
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
  expect(() => filesToSend(picked)).toThrow(message)
})
