import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { enterDeskPage, preload, type ScreenProps } from '@/app/desk'
import { ClosedSection } from '@/components/settings/settings-section'
import { Status } from '@/components/settings/status'
import { mayManage } from '@/lib/identity/access/permissions'

export const metadata: Metadata = { title: 'Status' }

export default async function StatusPage({ params }: ScreenProps): Promise<ReactNode> {
  const { ws } = await params
  if (!mayManage(await enterDeskPage(ws))) return <ClosedSection />
  const [first, firstWarnings] = await Promise.all([
    preload(ws, 'getServerStatus', {}),
    preload(ws, 'getWarningStatus', {}),
  ])
  return <Status first={first} firstWarnings={firstWarnings} />
}
