import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { enterDeskPage, preload, type ScreenProps } from '@/app/desk'
import { ClosedNotices } from '@/components/inbox/closed-notices'
import { NoticeChoices } from '@/components/inbox/notice-choices'
import { mayPublishAnywhere } from '@/lib/identity/access/permissions'
import { requireSelf } from '@/lib/identity/team/own-account'

export const metadata: Metadata = { title: 'Notifications' }

export default async function NotificationsPage({ params }: ScreenProps): Promise<ReactNode> {
  const { ws } = await params
  const ctx = await enterDeskPage(ws)
  if (!mayPublishAnywhere(ctx)) return <ClosedNotices />
  const [{ email }, first] = await Promise.all([requireSelf(ctx.db.client, ctx), preload(ws, 'getNoticeChoices', {})])
  return <NoticeChoices email={email} first={first} />
}
