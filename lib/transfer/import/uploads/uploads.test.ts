import { expect, test } from 'vitest'
import { LIMITS } from '@/lib/platform/limits'
import { parseInput } from '@/lib/platform/parse'
import { useDesk } from '@/test/rules'
import { discardUpload } from './discard-upload'
import { openUpload } from './open-upload'
import { startUpload } from './start-upload'
import { uploadPart } from './upload-part'

const desk = useDesk()
const PART = LIMITS.importPartBytes
const start = async (size = 1, by = desk.editor) => (await startUpload(by, { name: 'posts.xml', size })).id

test('parts sent in any order read back as the file, from any place', async () => {
  const file = Buffer.alloc(PART + 300_000, 'seven b')
  const uploadId = await start(file.length)
  expect(await uploadPart(desk.editor, { uploadId, part: 1, data: file.subarray(PART) })).toEqual({ missing: 1 })
  await expect(openUpload(desk.editor, uploadId)).rejects.toThrow('lacks 1 of its parts')
  await uploadPart(desk.editor, { uploadId, part: 0, data: file.subarray(0, PART) })

  const source = await openUpload(desk.editor, uploadId)
  for (const [from, to] of [[0, 4], [262_140, 262_150], [PART - 3, PART + 3], [PART + 299_990, PART * 2], []]) {
    expect((await source.read(from, to)).equals(file.subarray(from, to)), `${from} to ${to}`).toBe(true)
  }
})

test('a file past the limit, and a part that does not fit, are refused', async () => {
  expect(() => parseInput(startUpload.input, { name: 'a.zip', size: LIMITS.importBytes + 1 })).toThrow('at most 1 GB')
  const uploadId = await start(3)
  await expect(uploadPart(desk.editor, { uploadId, part: 1, data: Buffer.from('abc') })).rejects.toThrow(
    'numbered 0 to 0',
  )
  await expect(uploadPart(desk.editor, { uploadId, part: 0, data: Buffer.from('ab') })).rejects.toThrow(
    '3 bytes, not 2',
  )
})

test("an upload is its sender's alone, and a Viewer has none", async () => {
  const uploadId = await start()
  const calls = [
    () => openUpload(desk.admin, uploadId),
    () => uploadPart(desk.admin, { uploadId, part: 0, data: Buffer.from('a') }),
    () => discardUpload(desk.admin, { uploadId }),
  ]
  for (const call of calls) await expect(call()).rejects.toMatchObject({ code: 'NOT_FOUND' })
  await expect(start(1, desk.viewer)).rejects.toMatchObject({ code: 'FORBIDDEN' })
})

test("a new upload clears away those that have expired, and its sender's oldest", async () => {
  const expired = await start(1, desk.writer)
  await desk.db.client.$executeRaw`UPDATE uploads SET created_at = created_at - interval '25 hours'`
  await expect(openUpload(desk.writer, expired)).rejects.toThrow('expired')

  const ids = [await start(1, desk.admin), await start(), await start(), await start(), await start()]
  const left = await desk.db.client.upload.findMany()
  expect(left.map(({ id }) => id).sort()).toEqual(ids.toSpliced(1, 1).sort())
})
