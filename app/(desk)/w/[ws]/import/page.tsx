import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { enterDeskPage, type ScreenProps } from '@/app/desk'
import { ImportScreen } from '@/components/import/import-screen'

export const metadata: Metadata = { title: 'Import and export' }

/** An import is a server action posted to this page, so it gets this page's time limit on Vercel. */
export const maxDuration = 300

export default async function ImportPage({ params }: ScreenProps): Promise<ReactNode> {
  await enterDeskPage((await params).ws)
  return <ImportScreen />
}
