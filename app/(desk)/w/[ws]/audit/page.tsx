import type { Metadata } from 'next'
import { createLoader } from 'nuqs/server'
import type { ReactNode } from 'react'
import { enterDeskPage, preload, type ScreenProps } from '@/app/desk'
import { readPreferences } from '@/app/preferences'
import { AuditLog, ClosedAudit } from '@/components/audit/audit-log'
import { FILTERS, inputOf } from '@/components/audit/filters'
import { mayReadAudit } from '@/lib/identity/access/permissions'

export const metadata: Metadata = { title: 'Audit' }

const loadFilters = createLoader(FILTERS)

export default async function AuditPage({ params, searchParams }: ScreenProps): Promise<ReactNode> {
  const { ws } = await params
  if (!mayReadAudit(await enterDeskPage(ws))) return <ClosedAudit />
  const { zone } = await readPreferences()
  const [first, firstActors] = await Promise.all([
    preload(ws, 'browseAudit', inputOf(await loadFilters(searchParams), zone)),
    preload(ws, 'listActors', {}),
  ])
  return <AuditLog first={first} firstActors={firstActors} />
}
