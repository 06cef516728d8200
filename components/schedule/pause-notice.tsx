import type { ReactNode } from 'react'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { Notice } from '@/components/ui/notice'
import { STATES } from '@/components/ui/state-badge'

export function useIsPaused(): boolean {
  // The shell already polls this query.
  return useDeskQuery('deskStatus', {}, { refetchInterval: false }).data?.pause.paused ?? false
}

/** Tells someone who is about to arm a schedule that the workspace is paused. */
export function PauseNotice({ passed = false }: { passed?: boolean }): ReactNode {
  return (
    useIsPaused() && (
      <Notice tone={STATES.paused.tone} icon={STATES.paused.icon} title="Publishing is paused">
        {passed
          ? 'Nothing scheduled goes out meanwhile, and what is past its time needs re-confirmation once someone resumes.'
          : 'Nothing scheduled goes out unless someone resumes before its time.'}
      </Notice>
    )
  )
}
