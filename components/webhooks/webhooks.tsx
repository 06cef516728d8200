'use client'

import { Plus, Webhook } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { QueryState } from '@/components/data/query-state'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { SettingsSection } from '@/components/settings/settings-section'
import { SettingsTable } from '@/components/settings/settings-table'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Cell, HeadCell, Row, RowLink } from '@/components/ui/table'
import type { Preloaded } from '@/lib/api/desk'
import type { WebhookView } from '@/lib/events/webhooks/list-webhooks'
import { whyNotRouteEvents } from '@/lib/events/webhooks/may-route-events'
import { HealthBadge, problemTone, WebhookProblem } from './health'
import { NewWebhookDialog } from './webhook-forms'
import { describeWebhook, WebhookLine } from './webhook-summary'

export function Webhooks({ first }: { first?: Preloaded<'listWebhooks'> }): ReactNode {
  const query = useDeskQuery('listWebhooks', {}, { first })
  const [creating, setCreating] = useState(false)
  return (
    <SettingsSection
      title="Webhooks"
      description="Tell another service what happens here. An event that does not get through is retried for three days."
      actions={
        <Button variant="primary" unavailable={whyNotRouteEvents(useDesk())} onClick={() => setCreating(true)}>
          <Plus />
          New webhook
        </Button>
      }
    >
      <QueryState query={query}>
        {(webhooks) =>
          webhooks.length === 0 ? (
            <EmptyState icon={Webhook} title="No webhooks yet">
              Rebuild a site, purge a cache or post to Slack when pages go live.
            </EmptyState>
          ) : (
            <SettingsTable label="Webhooks" head={<HeadCell>Webhook</HeadCell>}>
              {webhooks.map((webhook) => (
                <WebhookRow key={webhook.id} webhook={webhook} />
              ))}
            </SettingsTable>
          )
        }
      </QueryState>
      {creating && <NewWebhookDialog onClose={() => setCreating(false)} />}
    </SettingsSection>
  )
}

function WebhookRow({ webhook }: { webhook: WebhookView }): ReactNode {
  const { slug } = useDesk().workspace
  return (
    <Row>
      <Cell className="space-y-0.5 py-2.5 wrap-anywhere">
        <div className="flex flex-wrap items-center justify-between gap-x-3">
          <RowLink href={`/w/${slug}/settings/webhooks/${webhook.id}`}>{webhook.name}</RowLink>
          <HealthBadge webhook={webhook} />
        </div>
        <p className="text-muted">{describeWebhook(webhook)}</p>
        {problemTone(webhook) && (
          <p>
            <WebhookProblem webhook={webhook} />
          </p>
        )}
        <WebhookLine {...webhook} />
      </Cell>
    </Row>
  )
}
