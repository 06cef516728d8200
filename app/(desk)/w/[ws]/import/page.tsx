import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { openDesk, type ScreenProps } from '@/app/desk'
import { ImportScreen } from '@/components/import/import-screen'

export const metadata: Metadata = { title: 'Import and export' }

/** The import runs as this page's action, so a host gives it this page's time limit. */
export const maxDuration = 300

export default async function ImportPage({ params }: ScreenProps): Promise<ReactNode> {
  await openDesk((await params).ws)
  return <ImportScreen />
}
