import { redirect } from 'next/navigation'
import type { NextRequest } from 'next/server'
import { beginSso } from '@/app/auth'
import { returnPath } from '@/lib/identity/accounts/return-path'

/** Begins single sign-on. It is a GET, because `form-action` would block a form's redirect to the provider. */
export async function GET({ nextUrl }: NextRequest): Promise<never> {
  redirect(await beginSso(returnPath(nextUrl.searchParams.get('next'))))
}
