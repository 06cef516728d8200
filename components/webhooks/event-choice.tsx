import { useId, useState, type ReactNode } from 'react'
import { Checkbox, Radio } from '@/components/ui/checkbox'
import { WEBHOOK_EVENTS, type WebhookEvent } from '@/lib/events/webhooks/events'
import { auditWording } from '@/lib/identity/audit/sentences'

/** The events that a webhook sends. Null means every event. */
type Events = WebhookEvent[] | null

const GROUPS: Record<string, (event: WebhookEvent) => boolean> = {
  Deployments: (event) => event.startsWith('deployment.'),
  Documents: (event) => event.startsWith('document.'),
  Releases: (event) => event.startsWith('release.'),
  Schedules: (event) => event.startsWith('schedule.'),
}

const OTHER_EVENTS = WEBHOOK_EVENTS.filter((event) => !Object.values(GROUPS).some((has) => has(event)))

export function whyNoEvents(events: Events): string | false {
  return events?.length === 0 && 'Tick at least one event.'
}

export function EventChoice({ value, onChange }: { value: Events; onChange: (events: Events) => void }): ReactNode {
  const name = useId()
  const [opensRest] = useState(OTHER_EVENTS.some((event) => value?.includes(event)))

  const boxes = (events: WebhookEvent[], chosen: WebhookEvent[]): ReactNode =>
    events.map((event) => (
      <Checkbox
        key={event}
        checked={chosen.includes(event)}
        onChange={({ target }) =>
          onChange(target.checked ? [...chosen, event] : chosen.filter((each) => each !== event))
        }
      >
        {auditWording(event).label}
      </Checkbox>
    ))

  return (
    <fieldset className="flex min-w-0 flex-col gap-3">
      <legend className="mb-1.5 font-medium">Events</legend>
      <div className="flex flex-wrap gap-x-5 gap-y-1.5">
        <Radio name={name} checked={value !== null} onChange={() => onChange(['deployment.live'])}>
          Only these
        </Radio>
        <Radio name={name} checked={value === null} onChange={() => onChange(null)}>
          Every event in the audit log
        </Radio>
      </div>
      {value && (
        <div className="flex flex-col gap-3 rounded-lg border p-3">
          <div className="grid gap-3 sm:grid-cols-2">
            {Object.entries(GROUPS).map(([label, has]) => (
              <fieldset key={label} className="flex min-w-0 flex-col gap-1.5">
                <legend className="mb-1.5 text-xs font-medium text-faint">{label}</legend>
                {boxes(WEBHOOK_EVENTS.filter(has), value)}
              </fieldset>
            ))}
          </div>
          <details open={opensRest}>
            <summary className="w-fit cursor-pointer text-muted">People, settings and the rest</summary>
            <div className="mt-2 grid gap-x-3 gap-y-1.5 sm:grid-cols-3">{boxes(OTHER_EVENTS, value)}</div>
          </details>
        </div>
      )}
      <p className="text-xs text-faint">
        “Deployment live” comes once however many pages change, so it is the one for a rebuild or a cache purge.
      </p>
    </fieldset>
  )
}
