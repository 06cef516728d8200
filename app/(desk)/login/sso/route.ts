import { redirect } from 'next/navigation'
import type { NextRequest } from 'next/server'
import { beginSso } from '@/app/auth'
import { returnPath } from '@/lib/identity/accounts/return-path'

/** Reached by a link, because `form-action` would stop a form that is redirected to the provider. */
export async function GET({ nextUrl }: NextRequest): Promise<never> {
  redirect(await beginSso(returnPath(nextUrl.searchParams.get('next'))))
}
