import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { completeSetupAction } from '@/app/actions/account'
import type { ScreenProps } from '@/app/desk'
import { SetupForm } from '@/components/account/setup-form'
import { ButtonLink } from '@/components/ui/button'
import { StandalonePage } from '@/components/ui/page-layout'
import { SETUP_LINK_PROBLEMS, setupLinkState } from '@/lib/identity/accounts/first-admin'
import { getRuntime } from '@/lib/platform/runtime'

export const metadata: Metadata = { title: 'Set up' }

export default async function SetupPage({ searchParams }: Pick<ScreenProps, 'searchParams'>): Promise<ReactNode> {
  const token = String((await searchParams).token ?? '')
  const state = await setupLinkState(await getRuntime(), token)
  if (state === 'open') {
    return (
      <StandalonePage title="Welcome to Presstime" description="Create your account and name your site.">
        <SetupForm action={completeSetupAction} token={token} />
      </StandalonePage>
    )
  }
  return (
    <StandalonePage title={state === 'used' ? 'This link has been used' : 'This link does not work'}>
      <p className="text-base">{SETUP_LINK_PROBLEMS[state]}</p>
      {state === 'used' && (
        <ButtonLink href="/login" variant="primary" size="lg">
          Sign in
        </ButtonLink>
      )}
    </StandalonePage>
  )
}
