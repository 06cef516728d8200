import { CircleAlert, CircleCheck, CirclePause, TriangleAlert } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { Instant } from '@/components/time/instant'
import { Badge } from '@/components/ui/badge'
import { ButtonLink } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import type { WebhookView } from '@/lib/events/webhooks/list-webhooks'
import { plural, quoted } from '@/lib/platform/words'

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

/** The tone of a webhook's warning, or undefined if it needs no attention. Being turned off by hand needs none. */
export function problemTone(webhook: WebhookView): 'danger' | 'warning' | undefined {
  const { tone } = LOOKS[lookOf(webhook)]
  return tone === 'danger' || tone === 'warning' ? tone : undefined
}

/** Says what is wrong with a webhook that needs attention. */
export function WebhookProblem({ webhook }: { webhook: WebhookView }): ReactNode {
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

/** A notice for each webhook that needs attention, for the Status page. */
export function WebhookProblemNotices(): ReactNode {
  const { slug } = useDesk().workspace
  const { data = [] } = useDeskQuery('listWebhooks', {})
  return data.filter(problemTone).map((webhook) => (
    <Notice
      key={webhook.id}
      tone={problemTone(webhook)}
      title={`The webhook ${quoted(webhook.name)} needs attention`}
      actions={
        <ButtonLink size="sm" href={`/w/${slug}/settings/webhooks/${webhook.id}`}>
          Open webhook
        </ButtonLink>
      }
    >
      <WebhookProblem webhook={webhook} />
    </Notice>
  ))
}
