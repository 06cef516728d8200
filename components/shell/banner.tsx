import type { ReactNode } from 'react'
import type { Failure } from '@/components/data/failure'
import { buttonStyle } from '@/components/ui/button-style'
import { Notice } from '@/components/ui/notice'

const STYLE = 'rounded-none border-x-0 border-t-0 px-4 md:px-6'

interface BannerProps {
  /** Why the last refresh failed. */
  failure: Failure | null
  /** What is wrong with the scheduler. */
  problem: string | null
}

/** The one thing that the viewer must know on every screen. A failed refresh comes first: it makes the rest old news. */
export function Banner({ failure, problem }: BannerProps): ReactNode {
  if (failure?.code === 'UNAUTHENTICATED') {
    const signIn = (
      <a href="/login" target="_blank" className={buttonStyle({ size: 'sm' })}>
        Sign in again
      </a>
    )
    return (
      <Notice tone="warning" title="You are signed out" actions={signIn} className={STYLE}>
        Sign in from a new tab and come back. This page stays as you left it.
      </Notice>
    )
  }
  if (failure) {
    return (
      <Notice tone="warning" title="This page may be out of date" className={STYLE}>
        {failure.message}
      </Notice>
    )
  }
  return (
    problem && (
      <Notice tone="danger" title="Scheduled publishing needs attention" className={STYLE}>
        {problem}
      </Notice>
    )
  )
}
