import { useState, type ReactNode } from 'react'
import { useAction } from '@/components/data/use-action'
import { TimeDialog } from '@/components/schedule/time-dialog'
import { Checkbox } from '@/components/ui/checkbox'
import { Options, Select } from '@/components/ui/input'
import { Notice } from '@/components/ui/notice'
import { formatDuration } from '@/lib/platform/time/format'
import { DAY_MS, MINUTE_MS } from '@/lib/platform/time/wall-time'
import { plural, quoted } from '@/lib/platform/words'
import type { ReleaseDialogProps } from './release-action-dialog'
import { useSeenRelease } from './use-seen-release'
import { WarningsNotice } from './warnings-notice'
import { changeOf, outcomeOf, whatStopped } from './wording'

const USUAL_GRACE_MS = 60 * MINUTE_MS
const GRACES_MS = [5 * MINUTE_MS, 15 * MINUTE_MS, USUAL_GRACE_MS, 6 * USUAL_GRACE_MS, DAY_MS]

export function ScheduleReleaseDialog({ release, onClose }: ReleaseDialogProps): ReactNode {
  const { name, state, publishAt, timeZone, atOnce, notAfter, suspension, readiness, actions } = release
  const [grace, setGrace] = useState(notAfter && publishAt ? Date.parse(notAfter) - Date.parse(publishAt) : null)
  const [anyway, setAnyway] = useState(false)
  const [time, setTime] = useState<string | null>(null)
  const schedule = useAction('scheduleRelease', { inlineError: true, success: outcomeOf, onSuccess: onClose })
  const { seen, obstacle, notice } = useSeenRelease(
    release,
    actions.scheduleAnyway ? 'scheduleAnyway' : 'schedule',
    schedule.reset,
  )

  const { error, variables } = schedule
  const outOfTurn = error?.outOfTurn && variables?.publishAt === time && error.message
  const baseChanged = readiness?.baseChanged ?? 0
  const doubt =
    baseChanged > 0
      ? `What comes before ${plural(baseChanged, 'page')} has changed, and the release does not have that change yet. It is best to go back and bring it in.`
      : outOfTurn && `${outOfTurn} Choose another time, or schedule the other change first.`
  // The first refusal's offer stays ticked while the second try is under way.
  const isAnyway = anyway && (Boolean(doubt) || schedule.isPending)
  const verb = state === 'planning' ? 'Schedule' : 'Reschedule'

  return (
    <TimeDialog
      {...changeOf(release)}
      title={`${verb} ${quoted(name)}`}
      submitLabel={isAnyway ? 'Set the date' : verb}
      condition={isAnyway ? 'but only if someone confirms it first' : undefined}
      needsApproval={release.requireSecondApprover && !isAnyway}
      initial={publishAt && timeZone && !atOnce ? { publishAt, timeZone } : undefined}
      from={publishAt ?? undefined}
      dating={<DeadlineChoice value={grace} onChange={setGrace} />}
      outcome={
        doubt && (
          <Notice tone="warning">
            {doubt}
            <Checkbox
              checked={anyway}
              onChange={(event) => setAnyway(event.target.checked)}
              className="mt-1.5 font-medium"
            >
              Set the date anyway, and leave it suspended
            </Checkbox>
          </Notice>
        )
      }
      unavailable={obstacle ?? (baseChanged > 0 && !anyway && 'Bring the change in first, or set the date anyway.')}
      pending={schedule.isPending}
      error={notice || error?.outOfTurn ? null : error}
      onTime={setTime}
      onSubmit={(chosen) =>
        schedule.mutate({
          ...seen,
          ...chosen,
          notAfter:
            grace === null || chosen.backdate ? null : new Date(Date.parse(chosen.publishAt) + grace).toISOString(),
          evenIfBaseChanged: isAnyway,
        })
      }
      onClose={onClose}
    >
      {!schedule.isPending && notice}
      <WarningsNotice release={release} />
      {state === 'needs_reconfirm' && (
        <Notice tone="warning" title="Rescheduling also confirms the release as it now is">
          {suspension && whatStopped(suspension)}
        </Notice>
      )}
    </TimeDialog>
  )
}

/** A deadline, as how many milliseconds late the release may be. Null is none. */
function DeadlineChoice({
  value,
  onChange,
}: {
  value: number | null
  onChange: (grace: number | null) => void
}): ReactNode {
  const [graces] = useState(() => [...new Set([...GRACES_MS, value ?? USUAL_GRACE_MS])].sort((a, b) => a - b))
  return (
    <div className="flex min-h-8 flex-wrap items-center gap-x-2 gap-y-1 text-muted">
      <Checkbox
        checked={value !== null}
        onChange={(event) => onChange(event.target.checked ? USUAL_GRACE_MS : null)}
        className="gap-2.5"
      >
        {value === null ? 'Hold it if it runs late' : 'Hold it if it runs late by more than'}
      </Checkbox>
      {value !== null && (
        <Select
          aria-label="How late it may go out"
          value={value}
          onChange={(event) => onChange(Number(event.target.value))}
        >
          <Options of={graces.map((each) => [each, formatDuration(each)])} />
        </Select>
      )}
    </div>
  )
}
