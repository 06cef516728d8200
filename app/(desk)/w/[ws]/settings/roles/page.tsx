import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { enterDeskPage, preload, type ScreenProps } from '@/app/desk'
import { ClosedSection } from '@/components/settings/settings-section'
import { Roles } from '@/components/team/roles'
import { mayManage } from '@/lib/identity/access/permissions'

export const metadata: Metadata = { title: 'Roles' }

export default async function RolesPage({ params }: ScreenProps): Promise<ReactNode> {
  const { ws } = await params
  if (!mayManage(await enterDeskPage(ws))) return <ClosedSection />
  return <Roles first={await preload(ws, 'listRoles', {})} />
}
