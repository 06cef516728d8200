import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { signInAction } from '@/app/actions/account'
import { currentPrincipal } from '@/app/auth'
import { SignInForm } from '@/components/account/sign-in-form'
import { Notice } from '@/components/ui/notice'
import { SoloPage } from '@/components/ui/page-layout'
import { hasUsers } from '@/lib/accounts/create-first-admin'
import { returnPath } from '@/lib/accounts/return-path'
import { getRuntime } from '@/lib/runtime/runtime'

export const metadata: Metadata = { title: 'Sign in' }

export default async function LoginPage({
  searchParams,
}: {
  searchParams: Promise<{ next?: unknown }>
}): Promise<ReactNode> {
  const next = returnPath((await searchParams).next)
  if (await currentPrincipal()) redirect(next)
  const isSetUp = await hasUsers((await getRuntime()).db.client)
  return (
    <SoloPage title="Sign in to Presstime">
      {!isSetUp && (
        <Notice tone="accent" title="There are no accounts yet">
          Open the set-up link that Presstime printed when it started.
        </Notice>
      )}
      <SignInForm action={signInAction} next={next} />
    </SoloPage>
  )
}
