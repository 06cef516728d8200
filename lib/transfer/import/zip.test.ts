import { expect, test } from 'vitest'
import { LIMITS } from '@/lib/platform/limits'
import { post, zipOf } from '@/test/import'
import { readSource } from './read-source'
import { sourceOf } from './source'
import { openZip } from './zip'

const SETTING = { timeZone: 'UTC', locales: ['en'], now: new Date() }
const ENTRY = Buffer.from('504b0102', 'hex')

/** A zip whose directory says that its one file is deflated, and unpacks to this size. */
async function claiming(name: string, size: number) {
  const bytes = await (await zipOf({ [name]: post('title: T') })).read()
  bytes.writeUInt16LE(8, bytes.indexOf(ENTRY) + 10)
  bytes.writeUInt32LE(size, bytes.indexOf(ENTRY) + 24)
  return sourceOf('site.zip', bytes)
}

test.each([
  ['a.md', LIMITS.importTextBytes + 1, /256 MB of text/],
  ['a.xml', LIMITS.importTextBytes + 1, /256 MB of text/],
  ['a.png', LIMITS.importUnpackedBytes + 1, /2 GB unpacked/],
])('a zip whose %s unpacks to %d bytes is refused without being unpacked', async (name, size, message) => {
  await expect(readSource(await claiming(name, size), SETTING)).rejects.toMatchObject({
    code: 'TOO_LARGE',
    message: expect.stringMatching(message),
  })
})

test('a zip of too many files is refused by their count, before any is listed', async () => {
  // Only Zip64 counts so many. This is its end record and locator, and then the usual end record.
  const [record, locator, end] = [Buffer.alloc(56), Buffer.alloc(20), Buffer.alloc(22)]
  record.write('504b0606', 'hex')
  record.writeUInt32LE(LIMITS.importFiles + 1, 32)
  locator.write('504b0607', 'hex')
  end.write('504b0506', 'hex')
  await expect(openZip(sourceOf('site.zip', Buffer.concat([record, locator, end])))).rejects.toMatchObject({
    code: 'TOO_LARGE',
    message: expect.stringContaining('500,000 files'),
  })
})

test('a file that is not what the zip says it is gives an error, and not its text', async () => {
  const bytes = await (await zipOf({ 'a.md': post('title: Right') })).read()
  bytes.write('Wrong', bytes.indexOf('Right'))
  for (const zip of [sourceOf('site.zip', bytes), await claiming('a.md', 5)]) {
    const { entries } = await readSource(zip, SETTING)
    expect(entries).toMatchObject([{ kind: 'error', reason: expect.stringContaining('damaged') }])
  }
})

test('names read as UTF-8 whether or not the zip says so, with their accents whole', async () => {
  const bytes = await (await zipOf({ ['café.md'.normalize('NFD')]: '' })).read()
  bytes.writeUInt16LE(8, bytes.indexOf(ENTRY) + 8)
  expect(await openZip(sourceOf('site.zip', bytes))).toMatchObject([{ name: 'café.md' }])
})
