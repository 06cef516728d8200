import { expect, test, vi } from 'vitest'
import { currentPrincipal } from '@/app/auth'
import type { Context } from '@/lib/identity/access/context'
import { serve } from '@/test/api'
import { importParams } from '@/test/api-import-examples'
import { openDesk } from '@/test/desk'
import { useDesk } from '@/test/rules'
import { runAction } from './run-action'

// The session cookie is next-auth's to read, and needs a request. Everything after it is real.
vi.mock('@/app/auth', () => ({ currentPrincipal: vi.fn() }))

const desk = useDesk()

function signIn(by: Context | null) {
  serve(desk.runtime)
  const principal = by && { actor: { ...by.actor, userId: by.actor.id }, isSiteAdmin: false, confinedTo: null }
  vi.mocked(currentPrincipal).mockResolvedValue(principal)
}

test.each(['startUpload', 'uploadPart', 'discardUpload', 'watchUpload'])(
  '%s refuses the signed-out, strangers, viewers and bad input',
  async (name) => {
    const upload = await importParams(desk.editor)
    const inputs: Record<string, unknown> = {
      startUpload: { name: 'posts.xml', size: 1 },
      uploadPart: { ...upload, part: 0, data: new Uint8Array(1) },
      discardUpload: upload,
      watchUpload: { ...upload, collection: 'news', dryRun: false },
    }
    async function refusalOf(by: Context | null, input = inputs[name]) {
      signIn(by)
      const result = await runAction(desk.slug, name, input)
      return !result.ok && result.error.code
    }
    expect(await refusalOf(null)).toBe('UNAUTHENTICATED')
    expect(await refusalOf((await openDesk(desk.db)).editor)).toBe('NOT_FOUND')
    expect(await refusalOf(desk.viewer)).toBe(name === 'startUpload' ? 'FORBIDDEN' : 'NOT_FOUND')
    expect(await refusalOf(desk.editor, { file: 'posts.xml' })).toBe('VALIDATION')
  },
)

test('an import goes on when its tab is closed', async () => {
  signIn(desk.editor)
  const input = { ...(await importParams(desk.editor)), collection: 'news', dryRun: false }
  const result = await runAction(desk.slug, 'watchUpload', input)
  await (result.ok && (result.data as ReadableStream).cancel())
  await expect.poll(() => desk.db.client.livePage.count(), { timeout: 60_000 }).toBe(1)
})
