'use client'

import { Pause, Play } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { ActionDialog } from '@/components/data/action-dialog'
import { useDesk } from '@/components/data/desk'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { Button } from '@/components/ui/button'
import { Link } from '@/components/ui/link'
import { Notice } from '@/components/ui/notice'
import { mayManage, mayPublishAnywhere } from '@/lib/identity/access/permissions'
import { plural } from '@/lib/platform/words'
import type { PauseView } from '@/lib/publishing/schedules/get-pause'
import type { Resumed } from '@/lib/publishing/schedules/resume-workspace'

interface DialogProps {
  onClose: () => void
}

export function PauseButton(): ReactNode {
  const desk = useDesk()
  // The shell polls this query already.
  const status = useDeskQuery('deskStatus', {}, { refetchInterval: false }).data
  // Kept as state, so that a colleague's pause behind the dialog cannot turn a Pause into a Resume.
  const [asked, setAsked] = useState<'pause' | 'resume' | null>(null)
  if (!status || !(mayPublishAnywhere(desk) || mayManage(desk))) return null

  const { pause, pauseBlocker } = status
  const close = (): void => setAsked(null)
  return (
    <>
      <Button unavailable={pauseBlocker} onClick={() => setAsked(pause.paused ? 'resume' : 'pause')}>
        {pause.paused ? <Play /> : <Pause />}
        {pause.paused ? 'Resume publishing' : 'Pause publishing'}
      </Button>
      {asked === 'pause' && <PauseDialog onClose={close} />}
      {asked === 'resume' && <ResumeDialog pause={pause} onClose={close} />}
    </>
  )
}

function PauseDialog({ onClose }: DialogProps): ReactNode {
  return (
    <ActionDialog
      title="Pause publishing?"
      description="No scheduled publication or takedown in this workspace will go out until someone resumes."
      confirmLabel="Pause"
      action="pauseWorkspace"
      input={{}}
      success="Publishing is paused"
      onClose={onClose}
    >
      <p className="text-muted">
        Publishing, correcting and unpublishing by hand go on. Whatever falls due meanwhile will need re-confirmation.
      </p>
    </ActionDialog>
  )
}

function ResumeDialog({ pause, onClose }: DialogProps & { pause: PauseView }): ReactNode {
  const { slug } = useDesk().workspace
  const ahead = pause.waiting - pause.due
  return (
    <ActionDialog
      title="Resume publishing?"
      description={
        ahead > 0
          ? `${plural(ahead, 'schedule')} will go out on time. Nothing goes out now.`
          : 'Schedules will go out on time again. Nothing goes out now.'
      }
      confirmLabel="Resume"
      action="resumeWorkspace"
      input={{}}
      success={outcomeOf}
      onClose={onClose}
    >
      {pause.due > 0 && (
        <Notice>
          The time of {plural(pause.due, 'schedule')} has passed, so {pause.due === 1 ? 'it' : 'they'} will wait in the
          queue for re-confirmation.
        </Notice>
      )}
      {pause.cause === 'restored' && ahead > 0 && (
        <Notice tone="warning">
          The schedules come from a backup, so any that was cancelled or moved after it was made is back as it was.{' '}
          <Link href={`/w/${slug}/queue?state=paused`} className="link">
            Check them in the queue
          </Link>{' '}
          first.
        </Notice>
      )}
    </ActionDialog>
  )
}

function outcomeOf({ suspended }: Resumed): string {
  const waiting = plural(suspended, 'schedule needs', 'schedules need')
  return suspended > 0 ? `Publishing has resumed. ${waiting} re-confirmation` : 'Publishing has resumed'
}
