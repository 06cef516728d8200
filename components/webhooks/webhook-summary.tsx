import type { ReactNode } from 'react'
import { MakerTokenLine } from '@/components/settings/credential'
import { Countdown, Instant } from '@/components/time/instant'
import type { WebhookView } from '@/lib/events/webhooks/list-webhooks'
import { auditWording } from '@/lib/identity/audit/sentences'
import { plural } from '@/lib/platform/words'

const EVENTS_NAMED = 4

/** Says which events a webhook sends, and where. */
export function describeWebhook({ events, format, origin }: WebhookView): string {
  const named =
    events?.length && events.length <= EVENTS_NAMED && events.map((each) => auditWording(each).label).join(', ')
  const what = named || (events ? plural(events.length, 'kind of event', 'kinds of event') : 'Every event')
  return `${what}, ${format === 'slack' ? 'as Slack messages ' : ''}to ${origin}`
}

export function WebhookLine({ createdBy, makerToken, createdAt, lastDeliveredAt }: WebhookView): ReactNode {
  return (
    <span className="mt-1 block text-xs wrap-anywhere text-faint">
      Made by <bdi>{createdBy.name}</bdi> on <Instant at={createdAt} />.{' '}
      <MakerTokenLine token={makerToken} did="Its address was set by" />
      {lastDeliveredAt ? (
        <>
          Last delivered <Countdown at={lastDeliveredAt} />.
        </>
      ) : (
        'Nothing delivered yet.'
      )}
    </span>
  )
}
