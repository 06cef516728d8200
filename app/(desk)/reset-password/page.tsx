import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { resetPasswordAction } from '@/app/actions/account'
import type { ScreenProps } from '@/app/desk'
import { InvalidLinkPage } from '@/components/account/invalid-link-page'
import { ResetForm } from '@/components/account/link-forms'
import { StandalonePage } from '@/components/ui/page-layout'
import { findAccountToReset, INVALID_RESET_LINK } from '@/lib/identity/team/set-password'
import { getRuntime } from '@/lib/platform/runtime'

export const metadata: Metadata = { title: 'Choose a new password', referrer: 'strict-origin' }

export default async function ResetPage({ searchParams }: Pick<ScreenProps, 'searchParams'>): Promise<ReactNode> {
  const token = String((await searchParams).token ?? '')
  const person = await findAccountToReset((await getRuntime()).db.client, token)
  if (!person) return <InvalidLinkPage>{INVALID_RESET_LINK}</InvalidLinkPage>
  return (
    <StandalonePage title="Choose a new password" description="This signs you in here, and out everywhere else.">
      <ResetForm action={resetPasswordAction} token={token} email={person.email} />
    </StandalonePage>
  )
}
