import { expect, test } from 'vitest'
import { sourceOf } from '@/lib/transfer/import/source'
import { readFrontMatter } from './front-matter'

const keysOf = async (text: string) => (await readFrontMatter(sourceOf('a.md', Buffer.from(text)))).keys

test.each([
  '---\nid: 1234567890123456789\n---\n',
  '---\nfields: {"post": {"id": 0.12345678901234567890}}\n---\n',
  '---\nid: 0xFFFFFFFFFFFFFFFF\n---\n',
  '{"id": 1234567890123456789}\n',
  '---\nid: .inf\n---\n',
  '+++\nid = nan\n+++\n',
])('a number that cannot be kept is refused by its key: %j', async (text) => {
  await expect(keysOf(text)).rejects.toThrow('id: This number cannot be kept exactly.')
})

test('so is a long one in TOML, by its parser', async () => {
  await expect(keysOf('+++\nid = 1234567890123456789\n+++\n')).rejects.toThrow('cannot be represented losslessly')
})

test('a long slug or key is text, and a number that an export holds comes back', async () => {
  const text = '---\nslug: 1234567890123456789\n1234567890123456789: 0xff\nfields: {"id":1234567890123456800}\n---\n'
  expect(await keysOf(text)).toEqual({
    slug: '1234567890123456789',
    '1234567890123456789': 255,
    fields: { id: 1234567890123456800 },
  })
})
