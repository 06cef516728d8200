import { headers } from 'next/headers'
import { redirect } from 'next/navigation'
import type { Principal } from '@/lib/identity/access/actor'
import { ASKED_PATH_HEADER, returnPath } from '@/lib/identity/accounts/return-path'
import { currentPrincipal } from './auth'

/** Who is looking at a page. A visitor who is signed out is sent to sign in, and then comes back. */
export async function requirePrincipal(): Promise<Principal> {
  const principal = await currentPrincipal()
  if (principal) return principal
  const next = returnPath((await headers()).get(ASKED_PATH_HEADER))
  redirect(next === '/' ? '/login' : `/login?${new URLSearchParams({ next })}`)
}
