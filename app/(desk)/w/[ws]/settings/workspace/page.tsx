import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { enterDeskPage, type ScreenProps } from '@/app/desk'
import { ClosedSection } from '@/components/settings/settings-section'
import { WorkspaceSettings } from '@/components/settings/workspace-settings'
import { mayManage } from '@/lib/identity/access/permissions'

export const metadata: Metadata = { title: 'Workspace settings' }

export default async function WorkspacePage({ params }: ScreenProps): Promise<ReactNode> {
  const { ws } = await params
  if (!mayManage(await enterDeskPage(ws))) return <ClosedSection />
  return <WorkspaceSettings />
}
