import { Lock } from 'lucide-react'
import type { Metadata } from 'next'
import { createLoader } from 'nuqs/server'
import type { ReactNode } from 'react'
import { enterDeskPage, preload, requirePrincipal, type ScreenProps } from '@/app/desk'
import { FILTERS, inputOf } from '@/components/team/filters'
import { Users } from '@/components/team/users'
import { EmptyState } from '@/components/ui/empty-state'

export const metadata: Metadata = { title: 'All accounts' }

const loadFilters = createLoader(FILTERS)

export default async function UsersPage({ params, searchParams }: ScreenProps): Promise<ReactNode> {
  const { ws } = await params
  await enterDeskPage(ws)
  if (!(await requirePrincipal()).isSiteAdmin) {
    return (
      <EmptyState icon={Lock} title="This section is for site administrators">
        It lists the accounts of every workspace.
      </EmptyState>
    )
  }
  const first = await preload(ws, 'listUsers', inputOf(await loadFilters(searchParams)))
  return <Users first={first} />
}
