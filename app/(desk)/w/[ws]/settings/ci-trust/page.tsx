import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { enterDeskPage, preload, type ScreenProps } from '@/app/desk'
import { Trusts } from '@/components/ci/trusts'
import { ClosedSection } from '@/components/settings/settings-section'
import { mayManageTrusts } from '@/lib/identity/access/permissions'

export const metadata: Metadata = { title: 'CI Trust' }

export default async function CiTrustPage({ params }: ScreenProps): Promise<ReactNode> {
  const { ws } = await params
  const ctx = await enterDeskPage(ws)
  if (!mayManageTrusts(ctx)) return <ClosedSection />
  return <Trusts first={await preload(ws, 'listCiTrusts', {})} url={ctx.settings.url} />
}
