import type { ReactNode } from 'react'
import type { Failure } from '@/components/data/failure'
import { buttonStyle } from '@/components/ui/button-style'
import { BAND_STYLE, Notice } from '@/components/ui/notice'
import type { SchedulerHealth } from '@/lib/publishing/deployments/scheduler-health'

interface BannerProps {
  /** Why the last refresh failed. */
  failure: Failure | null
  /** The scheduler's health, as far as the viewer may see it. */
  health: SchedulerHealth
}

/** The warning above every screen. A failed refresh comes before the scheduler's health, which is then out of date. */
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
