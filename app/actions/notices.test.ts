import { expect, test, vi } from 'vitest'
import { currentPrincipal } from '@/app/auth'
import type { Context } from '@/lib/identity/access/context'
import { serve } from '@/test/api'
import { openDesk } from '@/test/desk'
import { useDesk } from '@/test/rules'
import { runAction } from './run-action'

// The session cookie is next-auth's to read, and needs a request. Everything after it is real.
vi.mock('@/app/auth', () => ({ currentPrincipal: vi.fn() }))

const desk = useDesk()

const INPUTS: Record<string, unknown> = {
  markNotices: { read: true },
  chooseNotices: { kinds: { missed: { mail: false } } },
  sendTestMail: undefined,
}

test.each(Object.keys(INPUTS))('%s refuses the signed-out, strangers, writers and bad input', async (name) => {
  serve(desk.runtime)
  async function refusalOf(by: Context | null, input = INPUTS[name]) {
    const principal = by && { actor: { ...by.actor, userId: by.actor.id }, isSiteAdmin: false, confinedTo: null }
    vi.mocked(currentPrincipal).mockResolvedValue(principal)
    const result = await runAction(desk.slug, name, input)
    return !result.ok && result.error.code
  }
  expect(await refusalOf(null)).toBe('UNAUTHENTICATED')
  expect(await refusalOf((await openDesk(desk.db)).editor)).toBe('NOT_FOUND')
  expect(await refusalOf(desk.writer)).toBe('FORBIDDEN')
  expect(await refusalOf(desk.admin, { to: 'someone@example.com' })).toBe('VALIDATION')
})
