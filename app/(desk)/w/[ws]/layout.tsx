import type { ReactNode } from 'react'
import { signOutAction } from '@/app/actions/account'
import { runAction } from '@/app/actions/run-action'
import { currentPrincipal } from '@/app/auth'
import { enterDeskPage } from '@/app/desk'
import { DeskProvider, type Desk } from '@/components/data/desk'
import { Shell } from '@/components/shell/shell'
import { deskStatus } from '@/lib/api/desk-status'
import { listSets } from '@/lib/editing/documents/list-sets'
import { rememberWorkspace } from '@/lib/editing/workspaces/last-workspace'
import { findWorkspaces } from '@/lib/editing/workspaces/list-workspaces'
import { actorView } from '@/lib/identity/access/actor'
import { may } from '@/lib/identity/access/permissions'
import { builtSiteOf } from '@/lib/platform/config/config'

interface WorkspaceLayoutProps {
  params: Promise<{ ws: string }>
  children: ReactNode
}

export default async function WorkspaceLayout({ params, children }: WorkspaceLayoutProps): Promise<ReactNode> {
  const ctx = await enterDeskPage((await params).ws)
  const principal = await currentPrincipal()
  const [status, sets, workspaces] = await Promise.all([
    deskStatus(ctx),
    listSets(ctx),
    principal ? findWorkspaces(ctx, principal) : [],
    rememberWorkspace(ctx),
  ])
  const desk: Desk = {
    workspace: ctx.workspace,
    abilities: ctx.abilities,
    built: builtSiteOf(ctx) !== undefined,
    viewer: actorView(ctx.actor),
    isSiteAdmin: principal?.isSiteAdmin ?? false,
    collections: ctx.collections.filter((collection) => may(ctx, 'read', collection)),
    runAction,
  }
  return (
    <DeskProvider desk={desk}>
      <Shell firstStatus={status} firstSets={sets} workspaces={workspaces} signOut={signOutAction}>
        {children}
      </Shell>
    </DeskProvider>
  )
}
