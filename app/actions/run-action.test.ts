import { expect, test } from 'vitest'
import { OPERATIONS } from '@/lib/api/operations'
import { CONTENT, useFixture } from '@/test/operations/fixture'
import { uploadFile } from '@/test/operations/imports'
import { signInAs } from '@/test/session'
import { runAction } from './run-action'

const fixture = useFixture()

test('an action runs as whoever is signed in, if they are a member and its input is valid', async () => {
  const { desk, callers, snapshot } = fixture
  const input = { documentId: fixture.ids.documentId }
  const before = await snapshot.digest()
  for (const [member, given, code] of [
    [null, input, 'UNAUTHENTICATED'],
    [callers.outsider.inSession, input, 'NOT_FOUND'],
    [desk.viewer, input, 'FORBIDDEN'],
    [desk.editor, { ...input, force: true }, 'VALIDATION'],
  ] as const) {
    signInAs(member)
    const result = await runAction(desk.slug, 'unpublishDocument', given)
    expect(result).toMatchObject({ ok: false, error: { code } })
    expect(JSON.stringify(result)).not.toMatch(CONTENT)
  }
  expect(await snapshot.digest()).toEqual(before)
  expect(await runAction(desk.slug, 'unpublishDocument', input)).toMatchObject({ data: { liveVersionId: null } })
})

test('only an operation that is declared as an action can be run as one', async () => {
  signInAs(fixture.desk.admin)
  const others = [...OPERATIONS].filter(([, { desk }]) => desk !== 'action').map(([name]) => name)
  for (const name of [...others, 'constructor']) {
    expect(await runAction(fixture.desk.slug, name, {}), name).toMatchObject({ error: { code: 'NOT_FOUND' } })
  }
})

test('an import goes on when its tab is closed', async () => {
  const { slug, editor } = fixture.desk
  signInAs(editor)
  const input = { ...(await uploadFile(editor)), collection: 'news', dryRun: false }
  const result = await runAction(slug, 'importUpload', input)
  await (result.ok && (result.data as ReadableStream).cancel())
  await expect.poll(() => editor.db.client.livePage.count({ where: { path: 'imported' } })).toBe(1)
})
