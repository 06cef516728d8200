import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { acceptInvitationAction, signUpAction } from '@/app/actions/account'
import { currentPrincipal } from '@/app/auth'
import type { ScreenProps } from '@/app/desk'
import { DeadLink } from '@/components/account/dead-link'
import { JoinForm, SignUpForm } from '@/components/account/link-forms'
import { SoloPage } from '@/components/ui/page-layout'
import { getRuntime } from '@/lib/runtime/runtime'
import { DEAD_INVITATION, findInvitation } from '@/lib/team/accept-invitation'

export const metadata: Metadata = { title: 'Join', referrer: 'strict-origin' }

export default async function JoinPage({ searchParams }: Pick<ScreenProps, 'searchParams'>): Promise<ReactNode> {
  const token = String((await searchParams).token ?? '')
  const invitation = await findInvitation((await getRuntime()).db.client, token)
  if (!invitation) return <DeadLink>{DEAD_INVITATION}</DeadLink>

  const { email, accountId, workspace, role, invitedBy } = invitation
  const signedIn = (await currentPrincipal())?.actor.id === accountId
  const description = (
    <>
      <bdi>{invitedBy}</bdi> has invited you, with the role <bdi>{role.name}</bdi>.
    </>
  )
  return (
    <SoloPage title={`Join ${workspace.name}`} description={description}>
      {accountId ? (
        <JoinForm action={acceptInvitationAction} token={token} email={email} signedIn={signedIn} />
      ) : (
        <SignUpForm action={signUpAction} token={token} email={email} />
      )}
    </SoloPage>
  )
}
