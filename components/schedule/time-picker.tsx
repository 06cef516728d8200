import { Check } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useFromNow, useReadNow } from '@/components/time/clock'
import { useViewerZone } from '@/components/time/viewer-zone'
import { ZoneSelect } from '@/components/time/zone-select'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { formatInstant, formatTime, formatWithZone } from '@/lib/platform/time/format'
import { dayOf, offsetOf } from '@/lib/platform/time/wall-time'
import { plural } from '@/lib/platform/words'
import type { Slot } from '@/lib/publishing/schedules/list-slots'
import { DayCalendar } from './day-calendar'
import { draftAt, isDay, PRESETS, readDraft, type TimeDraft } from './time-draft'

interface TimePickerProps {
  draft: TimeDraft
  slots: Slot[]
  onChange: (draft: TimeDraft) => void
}

export function TimePicker({ draft, slots, onChange }: TimePickerProps): ReactNode {
  const { day, time, zone } = draft
  const { timeZone: workspaceZone } = useDesk().workspace
  const readNow = useReadNow()
  const today = useFromNow((now) => dayOf(now, zone))
  const { at, problem } = readDraft(draft)
  const viewerZone = useViewerZone()
  const elsewhere = (label: string, other: string): ReactNode =>
    at &&
    offsetOf(at, other) !== offsetOf(at, zone) && (
      <span className="block">
        {label}: {formatWithZone(at, other)}
      </span>
    )
  const forWorkspace = elsewhere('Workspace', workspaceZone)
  const forViewer = viewerZone !== workspaceZone && elsewhere('You', viewerZone)

  return (
    <div className="grid gap-x-6 gap-y-4 sm:grid-cols-[16rem_minmax(0,1fr)]">
      <div className="max-sm:order-last">
        <DayCalendar
          day={isDay(day) ? day : null}
          today={today}
          marked={slots.map((slot) => dayOf(slot.publishAt, zone))}
          onChange={(next) => onChange({ ...draft, day: next })}
        />
      </div>
      <div className="flex min-w-0 flex-col gap-3.5">
        <div className="grid grid-cols-2 gap-3">
          <Field label="Date">
            <Input
              type="date"
              max="9999-12-31"
              value={day}
              aria-invalid={problem?.field === 'day'}
              onChange={(event) => onChange({ ...draft, day: event.target.value })}
              className="[&::-webkit-calendar-picker-indicator]:hidden"
            />
          </Field>
          <Field label="Time">
            <Input
              data-autofocus
              autoComplete="off"
              placeholder="9:30 AM"
              value={time}
              aria-invalid={problem?.field === 'time'}
              onChange={(event) => onChange({ ...draft, time: event.target.value })}
              onBlur={() => at && onChange({ ...draft, time: formatTime(at, zone) })}
            />
          </Field>
        </div>
        <Field
          label="Time zone"
          hint={
            (forWorkspace || forViewer) && (
              <>
                {forWorkspace}
                {forViewer}
              </>
            )
          }
        >
          <ZoneSelect
            value={zone}
            at={at ?? undefined}
            suggested={[workspaceZone]}
            onChange={(next) => onChange({ ...draft, zone: next })}
          />
        </Field>
        <div role="group" aria-label="Presets" className="flex flex-wrap gap-1.5">
          {PRESETS.map((preset) => (
            <Button
              key={preset.label}
              size="sm"
              className="grow px-2 text-xs"
              onClick={() => onChange(preset.draft(readNow(), zone))}
            >
              {preset.label}
            </Button>
          ))}
        </div>
        <SlotList slots={slots} zone={zone} chosen={at} onChoose={(slot) => onChange(draftAt(slot, zone))} />
      </div>
    </div>
  )
}

interface SlotListProps {
  slots: Slot[]
  zone: string
  chosen: string | null
  onChoose: (at: string) => void
}

/** The instants at which other pages go out, or wait to. Choosing one joins them, so that all appear together. */
function SlotList({ slots, zone, chosen, onChoose }: SlotListProps): ReactNode {
  if (slots.length === 0) return null
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 font-medium">Join a slot in use</legend>
      <div className="max-h-26 overflow-y-auto rounded-md border p-0.5">
        {slots.map(({ publishAt: at, pageCount, waiting, releases }) => (
          <button
            key={at}
            type="button"
            aria-pressed={at === chosen}
            onClick={() => onChoose(at)}
            className={cn(
              'flex h-7 w-full cursor-pointer items-center gap-2 rounded px-2 text-left -outline-offset-2',
              at === chosen ? 'bg-accent-soft text-accent' : 'hover:bg-hover',
            )}
          >
            <span className="grow truncate">
              {formatInstant(at, zone)}
              {releases.length > 0 && (
                <bdi className="ml-2 font-medium">{releases.map(({ name }) => name).join(', ')}</bdi>
              )}
            </span>
            {at === chosen && <Check className="size-3.5" />}
            <span className="shrink-0 text-xs text-faint">
              {waiting === pageCount ? `${waiting.toLocaleString('en')} waiting` : plural(pageCount, 'page')}
            </span>
          </button>
        ))}
      </div>
    </fieldset>
  )
}
