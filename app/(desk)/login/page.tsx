import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { signInAction } from '@/app/actions/account'
import { currentPrincipal } from '@/app/auth'
import type { ScreenProps } from '@/app/desk'
import { SignInForm } from '@/components/account/sign-in-form'
import { OrWithPassword, SsoLink } from '@/components/account/sso-link'
import { Notice } from '@/components/ui/notice'
import { StandalonePage } from '@/components/ui/page-layout'
import { hasUsers } from '@/lib/identity/accounts/first-admin'
import { returnPath } from '@/lib/identity/accounts/return-path'
import { ssoRefusalMessage } from '@/lib/identity/accounts/sign-in-failures'
import { getRuntime } from '@/lib/platform/runtime'

export const metadata: Metadata = { title: 'Sign in' }

export default async function LoginPage({ searchParams }: Pick<ScreenProps, 'searchParams'>): Promise<ReactNode> {
  const { error, code, next: asked } = await searchParams
  const next = returnPath(asked)
  const { db, settings } = await getRuntime()
  const refusal = settings.sso && error ? ssoRefusalMessage(code) : null
  if (!refusal && (await currentPrincipal())) redirect(next)
  const isSetUp = await hasUsers(db.client)
  return (
    <StandalonePage title="Sign in to Presstime">
      {!isSetUp && (
        <Notice tone="accent" title="There are no accounts yet">
          Open the set-up link that Presstime printed when it started.
        </Notice>
      )}
      {refusal && <Notice tone="danger">{refusal}</Notice>}
      {settings.sso && (
        <>
          <SsoLink label={settings.sso.label} next={next} />
          <OrWithPassword />
        </>
      )}
      <SignInForm action={signInAction} next={next} />
    </StandalonePage>
  )
}
