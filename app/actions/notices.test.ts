import { expect, test, vi } from 'vitest'
import { currentPrincipal } from '@/app/auth'
import type { Action } from '@/components/data/failure'
import type { Context } from '@/lib/identity/access/context'
import { serve } from '@/test/api'
import { openDesk } from '@/test/desk'
import { useDesk } from '@/test/rules'
import * as actions from './notices'

// The session cookie is next-auth's to read, and needs a request. Everything after it is real.
vi.mock('@/app/auth', () => ({ currentPrincipal: vi.fn() }))

const desk = useDesk()

const INPUTS: Record<keyof typeof actions, unknown> = {
  markNoticesAction: { read: true },
  chooseNoticesAction: { kinds: { missed: { mail: false } } },
  sendTestMailAction: undefined,
}

test.each(Object.entries(actions))(
  '%s refuses the signed-out, strangers, writers and bad input',
  async (name, action) => {
    serve(desk.runtime)
    async function refusalOf(by: Context | null, input = INPUTS[name as keyof typeof actions]) {
      const principal = by && { actor: { ...by.actor, userId: by.actor.id }, isSiteAdmin: false, confinedTo: null }
      vi.mocked(currentPrincipal).mockResolvedValue(principal)
      const result = await (action as Action<unknown, unknown>)(desk.slug, input)
      return !result.ok && result.error.code
    }
    expect(await refusalOf(null)).toBe('UNAUTHENTICATED')
    expect(await refusalOf((await openDesk(desk.db)).editor)).toBe('NOT_FOUND')
    expect(await refusalOf(desk.writer)).toBe('FORBIDDEN')
    expect(await refusalOf(desk.admin, { to: 'someone@example.com' })).toBe('VALIDATION')
  },
)
