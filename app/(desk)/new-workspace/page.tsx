import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { signOutAction, startWorkspaceAction } from '@/app/actions/account'
import { requirePrincipal } from '@/app/desk'
import { SignOutButton } from '@/components/account/sign-out'
import { WorkspaceForm } from '@/components/account/workspace-form'
import { ButtonLink } from '@/components/ui/button'
import { StandalonePage } from '@/components/ui/page-layout'
import { lastWorkspace } from '@/lib/editing/workspaces/last-workspace'
import { getRuntime } from '@/lib/platform/runtime'

export const metadata: Metadata = { title: 'New workspace' }

export default async function NewWorkspacePage(): Promise<ReactNode> {
  const principal = await requirePrincipal()
  const last = await lastWorkspace(await getRuntime(), principal)
  const backOrSignOut = last ? (
    <ButtonLink href={`/w/${last.slug}/documents`} variant="ghost" size="lg">
      <span className="truncate">
        Back to <bdi>{last.name}</bdi>
      </span>
    </ButtonLink>
  ) : (
    <SignOutButton action={signOutAction} />
  )

  if (principal.isSiteAdmin) {
    return (
      <StandalonePage title="New workspace" description="A workspace is one site, with its own documents and members.">
        <WorkspaceForm action={startWorkspaceAction} />
        {backOrSignOut}
      </StandalonePage>
    )
  }
  return (
    <StandalonePage title={last ? 'New workspace' : 'You are not in a workspace'}>
      <p className="text-base">
        {last
          ? 'Only a site administrator can create a workspace. Ask yours for one.'
          : 'Your account is not a member of any workspace. Ask an admin to add you to theirs.'}
      </p>
      {backOrSignOut}
    </StandalonePage>
  )
}
