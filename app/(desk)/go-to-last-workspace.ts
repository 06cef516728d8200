import { redirect } from 'next/navigation'
import { requirePrincipal } from '@/app/desk'
import { lastWorkspace } from '@/lib/editing/workspaces/last-workspace'
import { getRuntime } from '@/lib/platform/runtime'

/** Opens a screen of the viewer's last workspace. Someone who has none is offered one, or told whom to ask. */
export async function goToLastWorkspace(screen: 'documents' | 'deployments'): Promise<never> {
  const principal = await requirePrincipal()
  const workspace = await lastWorkspace(await getRuntime(), principal)
  redirect(workspace ? `/w/${workspace.slug}/${screen}` : '/new-workspace')
}
