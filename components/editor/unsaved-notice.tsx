import { PenLine } from 'lucide-react'
import { useState, type ComponentProps, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Notice } from '@/components/ui/notice'
import { quoted } from '@/lib/platform/words'
import { draftKey, type DraftPlace } from './draft-store'
import { titleOf, UnsavedList, useUnsavedPlaces } from './unsaved-text'
import { useStoredDraft } from './use-draft'

interface UnsavedNoticeProps extends Pick<ComponentProps<typeof UnsavedList>, 'isStranded'> {
  /** Which texts concern this screen. Default: all. */
  concerns?: (place: DraftPlace) => boolean
  className?: string
}

/** A notice that leads to unsaved text which is not on the screen. */
export function UnsavedNotice({ concerns = () => true, isStranded, className }: UnsavedNoticeProps): ReactNode {
  const desk = useDesk()
  const places = useUnsavedPlaces().filter(concerns)
  const [first, ...others] = places
  const { draft } = useStoredDraft(first ? draftKey(desk, first) : null)
  const [showing, setShowing] = useState(false)
  if (!draft && showing) setShowing(false)
  if (!draft) return null

  const show = (
    <Button size="sm" onClick={() => setShowing(true)}>
      Show unsaved text
    </Button>
  )
  return (
    <Notice icon={PenLine} actions={show} className={className}>
      This browser has {first?.kind === 'correction' ? 'an unsent correction' : 'unsaved text'} for{' '}
      <bdi>{quoted(titleOf(draft.content))}</bdi>
      {others.length > 0 && ` and ${others.length} more`}.
      {showing && (
        <Dialog
          title="Unsaved text"
          description="It is kept in this browser alone, and nobody else sees it until you save."
          size="md"
          onClose={() => setShowing(false)}
        >
          <UnsavedList places={places} isStranded={isStranded} />
        </Dialog>
      )}
    </Notice>
  )
}
