import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { BAND_STYLE, Notice } from '@/components/ui/notice'
import type { DraftState } from './use-draft'

/** Says where unsaved text came from, or that it is at risk. */
export function DraftNotice({ drafting, conflict }: { drafting: DraftState; conflict: boolean }): ReactNode {
  const { draft, recovered, volatile, discard } = drafting
  if (!draft) return null
  if (volatile) {
    return (
      <Notice tone="warning" className={BAND_STYLE}>
        This browser has no room to keep your unsaved text. Save before you reload or close the tab.
      </Notice>
    )
  }
  const button = (
    <Button size="sm" onClick={discard}>
      Discard changes
    </Button>
  )
  return (
    recovered &&
    !conflict && (
      <Notice actions={button} className={BAND_STYLE}>
        This browser kept your unsaved text. Nobody else sees it until you save.
      </Notice>
    )
  )
}
