import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { enterDeskPage, type ScreenProps } from '@/app/desk'
import { OwnAccount } from '@/components/team/own-account'
import { roleIn } from '@/lib/identity/team/authority'
import { hasPassword, requireSelf } from '@/lib/identity/team/own-account'

export const metadata: Metadata = { title: 'Account' }

export default async function AccountPage({ params }: ScreenProps): Promise<ReactNode> {
  const ctx = await enterDeskPage((await params).ws)
  const self = await requireSelf(ctx.db.client, ctx)
  return (
    <OwnAccount
      email={self.email}
      role={roleIn(self, ctx.workspace.id)?.name}
      hasPassword={await hasPassword(ctx.db.client, self.id)}
    />
  )
}
