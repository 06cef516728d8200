import { CalendarClock, CalendarX, Pencil, Rocket, Split, Trash2, Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useAction } from '@/components/data/use-action'
import { RETRY_TOAST } from '@/components/schedule/wording'
import { Button } from '@/components/ui/button'
import { ActionsMenu, MenuItem, MenuSeparator } from '@/components/ui/menu'
import { STATES } from '@/components/ui/state-badge'
import { mayPublishAnywhere } from '@/lib/identity/access/permissions'
import { plural } from '@/lib/platform/words'
import type { DialogName } from './release-dialog'
import type { CheckedRelease } from './use-release'

export interface ControlProps {
  release: CheckedRelease
  onOpen: (dialog: DialogName) => void
}

interface Step {
  does: DialogName | 'retry'
  label: string
  unavailable?: string
}

/** A release that is scheduled and on time needs nothing, and nor does one need anything of a viewer who may not act on it. */
function nextStepOf({ state, itemCount, deploymentId, readiness, actions }: CheckedRelease): Step | null {
  const { edit, confirm, approve, retry, schedule, scheduleAnyway } = actions
  if (!edit) return deploymentId ? { does: 'deployment', label: 'See the deployment' } : null
  if (edit.unavailable) return null
  if (itemCount === 0) return { does: 'add', label: 'Add pages' }
  if (readiness?.unreviewed) return { does: 'approveAll', label: `Approve ${plural(readiness.unreviewed, 'page')}` }
  if (confirm) return { does: 'confirm', label: 'Review and confirm', ...confirm }
  if (approve) return { does: 'approve', label: 'Review and approve', ...approve }
  if (retry) return { does: 'retry', label: 'Retry', ...retry }
  return state === 'planning' ? { does: 'schedule', label: 'Schedule release', ...(scheduleAnyway ?? schedule) } : null
}

export function NextStep({ release, onOpen }: ControlProps): ReactNode {
  const retry = useAction('retryRelease', { success: RETRY_TOAST })
  const step = nextStepOf(release)
  if (!step) return null
  const { does, label, unavailable } = step
  return (
    <Button
      variant="primary"
      pending={retry.isPending}
      unavailable={unavailable}
      onClick={() => (does === 'retry' ? retry.mutate({ releaseId: release.id }) : onOpen(does))}
    >
      {label}
    </Button>
  )
}

/** All that can be done to a release beside its next step. */
export function ReleaseMenu({ release, onOpen }: ControlProps): ReactNode {
  const { state, undone, deploymentId, requireSecondApprover, actions } = release
  const { edit, schedule, scheduleAnyway, publish, split, cancel } = actions
  const mayUndo = mayPublishAnywhere(useDesk()) && state === 'live' && !undone
  if (edit ? edit.unavailable : !mayUndo) return null
  const next = nextStepOf(release)?.does
  const opens = (dialog: DialogName): { onSelect: () => void } => ({ onSelect: () => onOpen(dialog) })

  return (
    <ActionsMenu label="More actions">
      {!edit ? (
        <MenuItem icon={Undo2} {...opens('undo')}>
          Undo
        </MenuItem>
      ) : (
        <>
          {next !== 'schedule' && (
            <MenuItem icon={CalendarClock} {...opens('schedule')} {...(scheduleAnyway ?? schedule)}>
              {state === 'planning' ? 'Schedule release' : 'Reschedule'}
            </MenuItem>
          )}
          <MenuItem icon={Rocket} {...opens('publish')} {...publish}>
            {requireSecondApprover ? 'Request publication' : 'Publish now'}
          </MenuItem>
          {split && (
            <MenuItem icon={Split} {...opens('split')} {...split}>
              Send what is ready
            </MenuItem>
          )}
          {cancel && (
            <MenuItem icon={CalendarX} {...opens('cancel')} {...cancel}>
              Cancel the date
            </MenuItem>
          )}
          {deploymentId && (
            <MenuItem icon={STATES.failed.icon} {...opens('deployment')}>
              See the failed attempt
            </MenuItem>
          )}
          <MenuSeparator />
          <MenuItem icon={Pencil} {...opens('rename')}>
            Rename
          </MenuItem>
          <MenuItem icon={Trash2} destructive {...opens('delete')}>
            Delete release
          </MenuItem>
        </>
      )}
    </ActionsMenu>
  )
}
