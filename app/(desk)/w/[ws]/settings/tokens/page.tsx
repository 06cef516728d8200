import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { preload, type ScreenProps } from '@/app/desk'
import { Tokens } from '@/components/settings/tokens'

export const metadata: Metadata = { title: 'API tokens' }

export default async function TokensPage({ params }: ScreenProps): Promise<ReactNode> {
  const { ws } = await params
  return <Tokens first={await preload(ws, 'listTokens', { limit: 50 })} />
}
