import { beforeAll, expect, test, vi } from 'vitest'
import type { Context } from '@/lib/identity/access/context'
import { serve } from '@/test/api'
import { useDatabase } from '@/test/database'
import { openDesk, type Desk } from '@/test/desk'
import { PNG } from '@/test/png'
import { runAction } from './run-action'

const signedIn = vi.hoisted(() => ({ as: null as Context | null }))
vi.mock('@/app/auth', () => ({
  currentPrincipal: async () => signedIn.as && { actor: signedIn.as.actor, isSiteAdmin: false, confinedTo: null },
}))

const database = useDatabase()
let desk: Desk
let stranger: Context
beforeAll(async () => {
  desk = await openDesk(database.db)
  stranger = (await openDesk(database.db)).editor
})

const names = [
  'createDocument',
  'saveDocument',
  'saveAndReconfirm',
  'correctLive',
  'restoreVersion',
  'changeStatus',
  'unpublishDocument',
  'deleteDocument',
  'uploadImage',
]

test.each(names)('%s refuses the signed-out, a stranger, a Viewer and bad input', async (name) => {
  const page = await desk.draft()
  const id = { documentId: page.id }
  const pinned = { ...id, expectedVersionId: page.versionId }
  const input = {
    createDocument: { collection: 'news', path: 'new', locales: page.locales },
    saveDocument: { ...pinned, path: 'moved' },
    saveAndReconfirm: { ...pinned, path: 'moved' },
    correctLive: { ...id, expectedLiveVersionId: page.versionId, locales: page.locales },
    restoreVersion: { ...pinned, versionId: page.versionId },
    changeStatus: { ...pinned, status: 'in_review' },
    unpublishDocument: id,
    deleteDocument: id,
    uploadImage: { collection: 'news', data: PNG },
  }[name]
  serve(desk.runtime)

  for (const [as, given, code] of [
    [null, input, 'UNAUTHENTICATED'],
    [stranger, input, 'NOT_FOUND'],
    [desk.viewer, input, 'FORBIDDEN'],
    [desk.editor, { ...input, extra: true }, 'VALIDATION'],
  ] as const) {
    signedIn.as = as
    expect(await runAction(desk.slug, name, given)).toMatchObject({ error: { code } })
  }
  expect(await desk.reload(page)).toEqual(page)
})
