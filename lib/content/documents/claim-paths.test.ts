import { describe, expect, test } from 'vitest'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { restoreVersion } from '@/lib/editing/documents/restore-version'
import { saveDocument } from '@/lib/editing/documents/save-document'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import { parseInput } from '@/lib/platform/parse'
import { cancelSchedule } from '@/lib/publishing/schedules/cancel-schedule'
import { hasServer } from '@/test/database'
import { openDesk } from '@/test/desk'
import { seen, useDesk } from '@/test/rules'
import { pathSchema } from './content-schema'
import type { DocumentView } from './document-view'

const desk = useDesk()

const rename = (page: DocumentView, path: string) => saveDocument(desk.writer, { ...seen(page), path })

async function expectHeld(path: string) {
  const rival = await desk.draft()
  await desk.expectRefusal(() => desk.draft({ path }), 'CONFLICT', new RegExp(path))
  await desk.expectRefusal(() => rename(rival, path), 'CONFLICT', new RegExp(path))
}

async function expectFree(path: string) {
  const taker = await desk.publish(await desk.draft({ path }))
  expect(await desk.served(taker)).toMatchObject({ id: taker.id })
}

test('a path may be nested, in any script, and 500 characters long', async () => {
  const long = String.fromCodePoint(...Array.from({ length: 500 }, (_, index) => 0x4e00 + ((index * 7_919) % 20_000)))
  for (const path of ['guides', 'guides/install', 'v1.2/notes', 'новости/日本語', 'می\u200cخواهم', 'हिन्दी/🎉', long]) {
    await expectFree(parseInput(pathSchema, path))
  }
})

test('a path that no address could reach is refused', () => {
  for (const path of [
    '',
    '/a',
    'a/',
    'a//b',
    '../a',
    'a/./b',
    'a b',
    'a?b',
    'a#b',
    'a%2Fb',
    'a\\b',
    'a\nb',
    'a\u202eb',
  ]) {
    expect(() => parseInput(pathSchema, path), path).toThrow(/path/)
  }
  expect(() => parseInput(pathSchema, 'a'.repeat(501))).toThrow(/500/)
})

test('two spellings of one letter are one path', async () => {
  await desk.draft({ path: parseInput(pathSchema, 'cafe\u0301') })
  await expectHeld(parseInput(pathSchema, 'caf\u00e9'))
})

test('a path is held within its collection only', async () => {
  await desk.draft({ collection: 'docs', path: 'launch' })
  await (await openDesk(desk.db)).draft({ path: 'launch' })
  await expectFree('launch')
})

test('a current version holds its path, archived or not, until it moves or is deleted', async () => {
  const page = await desk.move(await desk.draft({ path: 'old' }), 'archived')
  await expectHeld('old')
  await rename(page, 'new')
  await expectFree('old')
  await deleteDocument(desk.editor, { documentId: page.id })
  await expectFree('new')
  await expectHeld('old')
})

test.each([
  ['replaced', (page: DocumentView) => desk.publish(page)],
  ['unpublished', ({ id }: DocumentView) => unpublishDocument(desk.editor, { documentId: id })],
])('a live version holds its path until it is %s', async (_, release) => {
  const page = await rename(await desk.publish(await desk.draft({ path: 'old' })), 'new')
  await expectHeld('old')
  await release(page)
  await expectFree('old')
  await expectHeld('new')
})

test.each([
  ['confirmed on another', (page: DocumentView) => desk.confirm(page)],
  ['cancelled', ({ id }: DocumentView) => cancelSchedule(desk.editor, { documentId: id })],
])('a scheduled version holds its path until the schedule is %s', async (_, release) => {
  const first = await desk.draft({ path: 'old' })
  await desk.schedule(first)
  const page = await rename(first, 'new')
  await expectHeld('old')
  await release(page)
  await expectFree('old')
})

test('a restore cannot take back a path that another document has taken since', async () => {
  const first = await desk.draft({ path: 'old' })
  const page = await rename(first, 'new')
  const taker = await desk.draft({ path: 'old' })
  const restore = () => restoreVersion(desk.writer, { ...seen(page), versionId: first.versionId })
  await desk.expectRefusal(restore, 'CONFLICT')
  await rename(taker, 'elsewhere')
  expect(await restore()).toMatchObject({ path: 'old' })
  await expectHeld('old')
})

describe.skipIf(!hasServer)('in a race', () => {
  async function expectOneWinner(claims: Promise<unknown>[]) {
    const refusals = (await Promise.allSettled(claims)).filter(({ status }) => status === 'rejected')
    expect(refusals).toMatchObject(Array(claims.length - 1).fill({ reason: { code: 'CONFLICT' } }))
  }

  test('one document gets a new path', async () => {
    for (const page of await desk.drafts(5)) {
      const path = `new-${page.path}`
      await expectOneWinner([desk.draft({ path }), rename(page, path), desk.draft({ path })])
    }
  })

  test('one document gets a path that was given up, though its last holder wants it back', async () => {
    for (const page of await desk.drafts(5)) {
      const { path } = page
      const moved = await rename(page, `moved-${path}`)
      await expectOneWinner([desk.draft({ path }), rename(moved, path), desk.draft({ path })])
    }
  })
})
