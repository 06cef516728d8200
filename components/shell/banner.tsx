import type { ReactNode } from 'react'
import type { Failure } from '@/components/data/failure'
import { buttonStyle } from '@/components/ui/button-style'
import { BAND_STYLE, Notice } from '@/components/ui/notice'
import type { SchedulerHealth } from '@/lib/publishing/deployments/scheduler-health'

interface BannerProps {
  /** Why the last refresh failed. */
  failure: Failure | null
  /** As it concerns the viewer. */
  health: SchedulerHealth
}

/** The one thing that the viewer must know on every screen. A failed refresh comes first: it makes the rest old news. */
export function Banner({ failure, health }: BannerProps): ReactNode {
  if (failure?.code === 'UNAUTHENTICATED') {
    const signIn = (
      <a href="/login" target="_blank" className={buttonStyle({ size: 'sm' })}>
        Sign in again
      </a>
    )
    return (
      <Notice tone="warning" title="You are signed out" actions={signIn} className={BAND_STYLE}>
        Sign in from a new tab and come back. This page stays as you left it.
      </Notice>
    )
  }
  if (failure) {
    return (
      <Notice tone="warning" title="This page may be out of date" className={BAND_STYLE}>
        {failure.message}
      </Notice>
    )
  }
  return (
    !health.ok && (
      <Notice tone="danger" title="Scheduled publishing needs attention" className={BAND_STYLE}>
        {health.message}
      </Notice>
    )
  )
}
