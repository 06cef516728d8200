import { headers } from 'next/headers'
import { notFound, redirect } from 'next/navigation'
import { cache } from 'react'
import {
  findDeskOperation,
  runDeskOperation,
  type InputOf,
  type OutputOf,
  type Preloaded,
  type QueryName,
} from '@/lib/api/desk'
import type { Principal } from '@/lib/identity/access/actor'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import { ASKED_PATH_HEADER, returnPath } from '@/lib/identity/accounts/return-path'
import { isRefusal, Refusal } from '@/lib/platform/refusal'
import { getRuntime } from '@/lib/platform/runtime'
import { currentPrincipal } from './auth'

/** What Next.js gives a page under /w/{ws}/. `Segment` names any further dynamic segment. */
export interface ScreenProps<Segment extends string = never> {
  params: Promise<Record<'ws' | Segment, string>>
  searchParams: Promise<Record<string, string | string[] | undefined>>
}

/** The signed-in person inside a workspace, or a `Refusal`. For actions and route handlers. */
export async function enterDesk(slug: string): Promise<Context> {
  const principal = await currentPrincipal()
  if (!principal) throw new Refusal('UNAUTHENTICATED', 'You are signed out. Sign in again in another tab, then retry.')
  return enterWorkspace(await getRuntime(), principal, slug)
}

/**
 * `enterDesk` for a page: it redirects to sign-in or answers 404. Every page calls it, because a layout does not run
 * again when only its page changes.
 */
export const enterDeskPage = cache(async (slug: string): Promise<Context> => {
  await requirePrincipal()
  return enterDesk(slug).catch(rethrowForPage)
})

/**
 * Reads a query on the server, for `useDeskQuery`'s `first`. A mistyped filter in the address gives undefined: the
 * browser then asks again, and shows the refusal beside the filters.
 */
export async function preload<Name extends QueryName>(
  slug: string,
  name: Name,
  input: InputOf<Name>,
): Promise<Preloaded<Name> | undefined> {
  const ctx = await enterDeskPage(slug)
  try {
    return { input, data: (await runDeskOperation(ctx, findDeskOperation('query', name), input)) as OutputOf<Name> }
  } catch (error) {
    return isRefusal(error) && error.code !== 'NOT_FOUND' ? undefined : rethrowForPage(error)
  }
}

function rethrowForPage(error: unknown): never {
  if (isRefusal(error) && error.code === 'NOT_FOUND') notFound()
  throw error
}

/** Who is looking at a page. A visitor who is signed out is sent to sign in, and then comes back. */
export async function requirePrincipal(): Promise<Principal> {
  const principal = await currentPrincipal()
  if (principal) return principal
  const next = returnPath((await headers()).get(ASKED_PATH_HEADER))
  redirect(next === '/' ? '/login' : `/login?${new URLSearchParams({ next })}`)
}
