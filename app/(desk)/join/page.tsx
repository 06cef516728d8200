import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { acceptInvitationAction, signUpAction } from '@/app/actions/account'
import { currentPrincipal } from '@/app/auth'
import type { ScreenProps } from '@/app/desk'
import { InvalidLinkPage } from '@/components/account/invalid-link-page'
import { JoinForm, SignUpForm } from '@/components/account/link-forms'
import { OrWithPassword, SsoLink } from '@/components/account/sso-link'
import { StandalonePage } from '@/components/ui/page-layout'
import { findInvitation, INVALID_INVITATION } from '@/lib/identity/team/accept-invitation'
import { hasPassword } from '@/lib/identity/team/own-account'
import { getRuntime } from '@/lib/platform/runtime'

export const metadata: Metadata = { title: 'Join', referrer: 'strict-origin' }

export default async function JoinPage({ searchParams }: Pick<ScreenProps, 'searchParams'>): Promise<ReactNode> {
  const token = String((await searchParams).token ?? '')
  const { db, settings } = await getRuntime()
  const invitation = await findInvitation(db.client, token)
  if (!invitation) return <InvalidLinkPage>{INVALID_INVITATION}</InvalidLinkPage>

  const { email, accountId, workspace, role, invitedBy } = invitation
  const signedIn = (await currentPrincipal())?.actor.id === accountId
  const sso = signedIn ? undefined : settings.sso
  const ssoOnly = sso && accountId && !(await hasPassword(db.client, accountId))
  const description = (
    <>
      <bdi>{invitedBy}</bdi> has invited you, with the role <bdi>{role.name}</bdi>.
    </>
  )
  return (
    <StandalonePage title={`Join ${workspace.name}`} description={description}>
      {sso && <SsoLink label={sso.label} next={`/w/${workspace.slug}/documents`} />}
      {sso && !ssoOnly && <OrWithPassword />}
      {ssoOnly ? (
        <p className="text-center wrap-anywhere text-muted">Use your account for {email}.</p>
      ) : accountId ? (
        <JoinForm action={acceptInvitationAction} token={token} email={email} signedIn={signedIn} />
      ) : (
        <SignUpForm action={signUpAction} token={token} email={email} />
      )}
    </StandalonePage>
  )
}
