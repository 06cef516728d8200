import { notFound } from 'next/navigation'
import { cache } from 'react'
import {
  findDeskOperation,
  runDeskOperation,
  type InputOf,
  type OutputOf,
  type Preloaded,
  type QueryName,
} from '@/lib/api/desk'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import { isRefusal, Refusal } from '@/lib/platform/refusal'
import { getRuntime } from '@/lib/platform/runtime'
import { currentPrincipal } from './auth'
import { requirePrincipal } from './require-principal'

/** What Next.js gives a page under /w/{ws}/. */
export interface ScreenProps {
  params: Promise<{ ws: string }>
  searchParams: Promise<Record<string, string | string[] | undefined>>
}

/** The signed-in person inside a workspace, or a `Refusal`. For actions and route handlers. */
export async function enterDesk(slug: string): Promise<Context> {
  const principal = await currentPrincipal()
  if (!principal) throw new Refusal('UNAUTHENTICATED', 'You are signed out. Sign in again in another tab, then retry.')
  return enterWorkspace(await getRuntime(), principal, slug)
}

/** The same for a page. Every page calls it, because a layout does not run again when only its page changes. */
export const openDesk = cache(async (slug: string): Promise<Context> => {
  await requirePrincipal()
  return enterDesk(slug).catch(leavePage)
})

/**
 * A query's first data, for `useDeskQuery`. A mistyped filter in the address gives none: the browser then asks, and
 * shows the refusal beside the filters that can mend it.
 */
export async function preload<Name extends QueryName>(
  slug: string,
  name: Name,
  input: InputOf<Name>,
): Promise<Preloaded<Name> | undefined> {
  const ctx = await openDesk(slug)
  try {
    return { input, data: (await runDeskOperation(ctx, findDeskOperation('query', name), input)) as OutputOf<Name> }
  } catch (error) {
    return isRefusal(error) && error.code !== 'NOT_FOUND' ? undefined : leavePage(error)
  }
}

function leavePage(error: unknown): never {
  if (isRefusal(error) && error.code === 'NOT_FOUND') notFound()
  throw error
}
