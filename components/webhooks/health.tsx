import { CircleAlert, CircleCheck, CirclePause, TriangleAlert } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { Instant } from '@/components/time/instant'
import { Badge } from '@/components/ui/badge'
import type { WebhookView } from '@/lib/events/webhooks/list-webhooks'
import { plural } from '@/lib/platform/words'

const LOOKS = {
  ok: { tone: 'success', icon: CircleCheck, children: 'On' },
  failing: { tone: 'danger', icon: CircleAlert, children: 'Failing' },
  off: { tone: 'neutral', icon: CirclePause, children: 'Off' },
  gone: { tone: 'danger', icon: CircleAlert, children: 'Turned off by its receiver' },
  revoked: { tone: 'danger', icon: CircleAlert, children: 'Turned off with its token' },
  missed: { tone: 'warning', icon: TriangleAlert, children: 'Missed events' },
} satisfies Record<string, ComponentProps<typeof Badge>>

function lookOf({ health, failed }: WebhookView): keyof typeof LOOKS {
  return health === 'ok' && failed > 0 ? 'missed' : health
}

export function HealthBadge({ webhook }: { webhook: WebhookView }): ReactNode {
  return <Badge {...LOOKS[lookOf(webhook)]} />
}

/** Undefined unless the webhook needs a person. Someone who turned it off knows. */
export function troubleTone(webhook: WebhookView): 'danger' | 'warning' | undefined {
  const { tone } = LOOKS[lookOf(webhook)]
  return tone === 'danger' || tone === 'warning' ? tone : undefined
}

/** What is wrong with a webhook that needs a person. */
export function Trouble({ webhook }: { webhook: WebhookView }): ReactNode {
  const { health, failingSince, lastError, pending, failed } = webhook
  return (
    <>
      {health === 'gone' && 'Its receiver answered 410 Gone, so it was turned off and is told of nothing new. '}
      {health === 'revoked' &&
        'The token that set its address was revoked, so it is told of nothing new. Turn it on if you trust that address. '}
      {health === 'failing' && failingSince && (
        <>
          Nothing has got through since <Instant at={failingSince} />. {lastError}{' '}
        </>
      )}
      {health !== 'ok' && pending > 0 && `${plural(pending, 'event is', 'events are')} waiting. `}
      {failed > 0 && `${plural(failed, 'event')} ran out of attempts, and can be replayed.`}
    </>
  )
}
