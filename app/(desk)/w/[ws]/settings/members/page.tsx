import type { Metadata } from 'next'
import { createLoader } from 'nuqs/server'
import type { ReactNode } from 'react'
import { enterDeskPage, preload, type ScreenProps } from '@/app/desk'
import { ClosedSection } from '@/components/settings/settings-section'
import { FILTERS, inputOf } from '@/components/team/filters'
import { Members } from '@/components/team/members'
import { mayManage } from '@/lib/identity/access/permissions'

export const metadata: Metadata = { title: 'Members' }

const loadFilters = createLoader(FILTERS)

export default async function MembersPage({ params, searchParams }: ScreenProps): Promise<ReactNode> {
  const { ws } = await params
  if (!mayManage(await enterDeskPage(ws))) return <ClosedSection />
  const [members, invitations, roles] = await Promise.all([
    preload(ws, 'listMembers', inputOf(await loadFilters(searchParams))),
    preload(ws, 'listInvitations', {}),
    preload(ws, 'listRoles', {}),
  ])
  return <Members first={{ members, invitations, roles }} />
}
