import type { ReactNode } from 'react'
import { QueryState } from '@/components/data/query-state'
import { useAction } from '@/components/data/use-action'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { Countdown, Instant } from '@/components/time/instant'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import type { DeliveryDetail, DeliveryView } from '@/lib/events/webhooks/list-deliveries'
import type { WebhookView } from '@/lib/events/webhooks/list-webhooks'
import { auditWording } from '@/lib/identity/audit/sentences'
import { DeliveryBadge, HELD_NOTE } from './delivery-state'

interface DeliveryDialogProps {
  webhook: WebhookView
  delivery: DeliveryView
  onClose: () => void
}

export function DeliveryDialog({ webhook, delivery, onClose }: DeliveryDialogProps): ReactNode {
  const input = { webhookId: webhook.id, deliveryId: delivery.id }
  const query = useDeskQuery('getDelivery', input, {
    refetchInterval: ({ state }) => (state.data?.state === 'pending' ? 1_000 : 5_000),
  })
  const replay = useAction('replayDelivery', { success: 'Event queued again' })
  const isHeld = (query.data ?? delivery).state === 'held'
  const footer = (
    <>
      <Button data-autofocus onClick={onClose}>
        Done
      </Button>
      <Button
        variant="primary"
        pending={replay.isPending}
        unavailable={isHeld ? HELD_NOTE : !webhook.enabled && 'Turn the webhook on first.'}
        onClick={() => replay.mutate(input)}
      >
        Replay
      </Button>
    </>
  )
  return (
    <Dialog
      title={auditWording(delivery.type).label}
      description={<Instant at={delivery.timestamp} />}
      size="md"
      footer={footer}
      onClose={onClose}
    >
      <QueryState query={query}>{(detail) => <Report detail={detail} isOn={webhook.enabled} />}</QueryState>
    </Dialog>
  )
}

function Report({ detail, isOn }: { detail: DeliveryDetail; isOn: boolean }): ReactNode {
  const { id, state, attempts, nextAttemptAt, body } = detail
  return (
    <>
      <p className="flex flex-wrap items-center gap-2 text-muted">
        <DeliveryBadge {...detail} />
        {state === 'held' && HELD_NOTE}
        {isOn && nextAttemptAt && (
          <span>
            Next attempt due <Countdown at={nextAttemptAt} />.
          </span>
        )}
      </p>
      {attempts.length > 0 && (
        <section>
          <h3 className="font-medium">Attempts</h3>
          <ol className="divide-y">
            {attempts.map(({ at, status, error, ms }, index) => (
              <li key={index} className="flex flex-wrap justify-between gap-x-4 py-1.5">
                <span className="wrap-anywhere">{error ?? `The receiver answered ${status}.`}</span>
                <span className="text-faint">
                  <Instant at={at} />, {ms.toLocaleString('en')} ms
                </span>
              </li>
            ))}
          </ol>
        </section>
      )}
      <section tabIndex={0} aria-label="Request">
        <h3 className="mb-1.5 font-medium">Request</h3>
        <pre className="rounded-lg bg-hover p-3 text-xs wrap-anywhere whitespace-pre-wrap">
          {`webhook-id: ${id}\n\n${JSON.stringify(JSON.parse(body), null, 2)}`}
        </pre>
      </section>
    </>
  )
}
