'use client'

import type { ReactNode } from 'react'
import { CrashState, type CrashStateProps } from '@/components/shell/crash'

export default function DeskError(props: CrashStateProps): ReactNode {
  return (
    <main className="flex min-h-dvh">
      <CrashState {...props} />
    </main>
  )
}
