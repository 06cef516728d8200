import { onTestFinished } from 'vitest'
import type { Principal } from '@/lib/identity/access/actor'
import type { Context } from '@/lib/identity/access/context'

// Stands in for app/auth.ts, next/headers and next/cache, which need a request inside Next.js: see vitest.config.ts.
// Everything after the session cookie is real, and the browser tests cover the cookie.

let principal: Principal | null = null

/** Makes pages, routes and server actions see this member as signed in, until the test ends. */
export function signInAs(member: Context | null): void {
  principal = member?.principal ?? null
  onTestFinished(() => void (principal = null))
}

export const currentPrincipal = async () => principal
export const signIn = async () => {}
export const signInAfterLink = async () => {}
export const signOut = async () => {}
export const beginSso = async () => 'https://id.invalid/'
export const handlers = { GET: () => new Response(), POST: () => new Response() }

export const headers = async () => new Headers()
export const cookies = async () => new Map()
export const refresh = () => {}
