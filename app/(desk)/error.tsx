'use client'

import type { ReactNode } from 'react'
import { Crash, type CrashProps } from '@/components/shell/crash'

export default function DeskError(props: CrashProps): ReactNode {
  return (
    <main className="flex min-h-dvh">
      <Crash {...props} />
    </main>
  )
}
