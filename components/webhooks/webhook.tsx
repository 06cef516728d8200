'use client'

import { CirclePause, Ellipsis, KeyRound, Pencil, Send, Trash2 } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { useDesk } from '@/components/data/desk'
import { QueryState } from '@/components/data/query-state'
import { useAction } from '@/components/data/use-action'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { SettingsSection } from '@/components/settings/settings-section'
import { Button } from '@/components/ui/button'
import { Menu, MenuItem, MenuSeparator } from '@/components/ui/menu'
import { Notice } from '@/components/ui/notice'
import { SkeletonRows } from '@/components/ui/skeleton'
import type { Preloaded } from '@/lib/api/desk'
import type { DeliveryView } from '@/lib/events/webhooks/list-deliveries'
import type { WebhookView } from '@/lib/events/webhooks/list-webhooks'
import { whyNotRouteEvents } from '@/lib/events/webhooks/may-route-events'
import { plural } from '@/lib/platform/words'
import { Deliveries } from './deliveries'
import { HealthBadge, problemTone, WebhookProblem } from './health'
import { DeleteWebhookDialog, RotateSecretDialog, TurnOffDialog } from './webhook-dialogs'
import { EditWebhookDialog } from './webhook-forms'
import { describeWebhook, WebhookLine } from './webhook-summary'

interface WebhookProps {
  webhookId: string
  first?: Preloaded<'getWebhook'>
}

interface OfWebhook {
  webhook: WebhookView
}

/** One webhook's page: its health, what can be done to it, and its deliveries. */
export function Webhook({ webhookId, first }: WebhookProps): ReactNode {
  const [router, desk] = [useRouter(), useDesk()]
  const [deleted, setDeleted] = useState(false)
  const query = useDeskQuery('getWebhook', { webhookId }, { first, enabled: !deleted })
  // The new secret's dialog stands outside the query's state, so that a failed refresh does not close it.
  const [rotating, setRotating] = useState<WebhookView | null>(null)
  const whyForbidden = whyNotRouteEvents(desk)

  function leave(): void {
    setDeleted(true)
    router.replace(`/w/${desk.workspace.slug}/settings/webhooks`)
  }

  if (deleted) return <SkeletonRows />
  return (
    <>
      <QueryState query={query}>
        {(webhook) => (
          <SettingsSection
            title={webhook.name}
            description={
              <span className="wrap-anywhere">
                <HealthBadge webhook={webhook} /> {describeWebhook(webhook)}
                <WebhookLine {...webhook} />
              </span>
            }
            actions={<Controls webhook={webhook} onRotate={() => setRotating(webhook)} onDeleted={leave} />}
          >
            <HealthNotice webhook={webhook} />
            {whyForbidden ? (
              <Notice title="You may not see its deliveries">{whyForbidden}</Notice>
            ) : (
              <Deliveries webhook={webhook} />
            )}
          </SettingsSection>
        )}
      </QueryState>
      {rotating && <RotateSecretDialog webhook={rotating} onClose={() => setRotating(null)} />}
    </>
  )
}

interface ControlsProps extends OfWebhook {
  onRotate: () => void
  onDeleted: () => void
}

function Controls({ webhook, onRotate, onDeleted }: ControlsProps): ReactNode {
  const [dialog, setDialog] = useState<'edit' | 'off' | 'delete' | null>(null)
  const test = useAction('testWebhook', { onSuccess: reportTest })
  const whyForbidden = whyNotRouteEvents(useDesk())
  const shown = { webhook, onClose: () => setDialog(null) }
  const more = (
    <Button size="icon" aria-label="More actions">
      <Ellipsis />
    </Button>
  )
  return (
    <>
      <Button
        unavailable={whyForbidden}
        pending={test.isPending}
        onClick={() => test.mutate({ webhookId: webhook.id })}
      >
        <Send />
        Send test
      </Button>
      <Button unavailable={whyForbidden} onClick={() => setDialog('edit')}>
        <Pencil />
        Edit
      </Button>
      <Menu trigger={more}>
        {webhook.format === 'standard' && (
          <MenuItem icon={KeyRound} unavailable={whyForbidden} onSelect={onRotate}>
            Replace secret
          </MenuItem>
        )}
        <MenuItem icon={CirclePause} unavailable={!webhook.enabled && 'It is off.'} onSelect={() => setDialog('off')}>
          Turn off
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={Trash2} destructive onSelect={() => setDialog('delete')}>
          Delete
        </MenuItem>
      </Menu>
      {dialog === 'edit' && <EditWebhookDialog {...shown} />}
      {dialog === 'off' && <TurnOffDialog {...shown} />}
      {dialog === 'delete' && <DeleteWebhookDialog {...shown} onDeleted={onDeleted} />}
    </>
  )
}

function reportTest({ attempts }: DeliveryView): void {
  const error = attempts.at(-1)?.error
  if (error) toast.error(`The test failed. ${error}`)
  else toast.success('The test was delivered')
}

function HealthNotice({ webhook }: OfWebhook): ReactNode {
  const { id: webhookId, enabled, pending, failed } = webhook
  const whyForbidden = whyNotRouteEvents(useDesk())
  const turnOn = useAction('updateWebhook', { success: 'Webhook turned on' })
  const replay = useAction('replayFailedDeliveries', {
    success: ({ replayed }) => `${plural(replayed, 'event')} queued again`,
  })
  const tone = problemTone(webhook)
  if (!tone && enabled) return null

  const remedy = !enabled ? (
    <Button
      size="sm"
      unavailable={whyForbidden}
      pending={turnOn.isPending}
      onClick={() => turnOn.mutate({ webhookId, enabled: true })}
    >
      Turn on
    </Button>
  ) : (
    pending + failed > 0 && (
      <Button
        size="sm"
        unavailable={whyForbidden}
        pending={replay.isPending}
        onClick={() => replay.mutate({ webhookId })}
      >
        Replay failed events
      </Button>
    )
  )
  return (
    <Notice tone={tone} actions={remedy}>
      {!tone && 'It is off, and is told of nothing new. '}
      <WebhookProblem webhook={webhook} />
    </Notice>
  )
}
