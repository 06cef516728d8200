import type { ReactNode } from 'react'
import { BAND_STYLE, Notice, QUIET_BAND_STYLE } from '@/components/ui/notice'
import { STATES } from '@/components/ui/state-badge'
import type { DocumentView } from '@/lib/content/documents/document-view'

/** A pending publication, for someone who may edit but not publish, and so is not told its time. */
export function WriterNotice({ document }: { document: DocumentView }): ReactNode {
  const { scheduledState: state, keptVersionNumber: kept } = document
  if (!state) return null
  const { icon, tone, label } = STATES[state]
  if (state === 'armed') {
    return (
      <Notice tone={tone} icon={icon} className={QUIET_BAND_STYLE}>
        {kept === null
          ? 'This document is scheduled. Saving will suspend it until someone who may publish confirms it.'
          : `Version ${kept} is scheduled, and will go out whatever you save here.`}
      </Notice>
    )
  }
  const act = state === 'needs_approval' ? 'approve' : 'confirm'
  return (
    <Notice tone={tone} icon={icon} title={label} className={BAND_STYLE}>
      {kept === null ? 'This document' : `Version ${kept}`} is waiting for someone who may publish to {act} it, and will
      not go out until they do.
      {kept !== null && ' What you save here is not part of it.'}
    </Notice>
  )
}
