import { Send } from 'lucide-react'
import { parseAsString, parseAsStringLiteral, useQueryStates } from 'nuqs'
import { useState, type ReactNode } from 'react'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { PagedList } from '@/components/list/paged-list'
import { SettingsTable } from '@/components/settings/settings-table'
import { Countdown, Instant, ZoneName } from '@/components/time/instant'
import { EmptyState } from '@/components/ui/empty-state'
import { Cell, HeadCell, Row } from '@/components/ui/table'
import { Tabs } from '@/components/ui/tabs'
import type { DeliveryView } from '@/lib/events/webhooks/list-deliveries'
import type { WebhookView } from '@/lib/events/webhooks/list-webhooks'
import { auditWording } from '@/lib/identity/audit/sentences'
import { LIMITS } from '@/lib/platform/limits'
import { DeliveryDialog } from './delivery-dialog'
import { DeliveryBadge, HELD_NOTE } from './delivery-state'

const TABS = [
  { value: 'all', label: 'Deliveries', empty: `Each event is listed here for ${LIMITS.deliveryLogDays} days.` },
  { value: 'pending', label: 'Waiting', empty: 'No event is waiting for an attempt.' },
  { value: 'failed', label: 'Failed', empty: 'No event has run out of attempts.' },
] as const

const FILTERS = {
  tab: parseAsStringLiteral(TABS.map(({ value }) => value)).withDefault('all'),
  cursor: parseAsString,
}

const HEAD = (
  <>
    <HeadCell>Event</HeadCell>
    <HeadCell className="w-52 max-md:hidden">
      Time (<ZoneName />)
    </HeadCell>
    <HeadCell className="w-32 md:w-36">State</HeadCell>
  </>
)

export function Deliveries({ webhook }: { webhook: WebhookView }): ReactNode {
  const [{ tab, cursor }, setFilters] = useQueryStates(FILTERS)
  const [opened, setOpened] = useState<DeliveryView>()
  const query = useDeskQuery('browseDeliveries', {
    webhookId: webhook.id,
    state: tab === 'all' ? undefined : tab,
    cursor: cursor ?? undefined,
  })
  const empty = (
    <EmptyState icon={Send} title="Nothing here">
      {TABS.find(({ value }) => value === tab)?.empty}
    </EmptyState>
  )
  return (
    <Tabs label="Deliveries" value={tab} tabs={TABS} onChange={(tab) => void setFilters({ tab, cursor: null })}>
      <div className="flex flex-col pt-4">
        <PagedList
          query={query}
          noun="event"
          cursor={cursor}
          onCursor={(cursor) => void setFilters({ cursor })}
          empty={empty}
        >
          {(deliveries) => (
            <SettingsTable label="Deliveries" head={HEAD} busy={query.isPlaceholderData}>
              {deliveries.map((delivery) => (
                <DeliveryRow key={delivery.id} delivery={delivery} isOn={webhook.enabled} onOpen={setOpened} />
              ))}
            </SettingsTable>
          )}
        </PagedList>
      </div>
      {opened && <DeliveryDialog webhook={webhook} delivery={opened} onClose={() => setOpened(undefined)} />}
    </Tabs>
  )
}

interface DeliveryRowProps {
  delivery: DeliveryView
  /** Whether the webhook is turned on. */
  isOn: boolean
  onOpen: (delivery: DeliveryView) => void
}

function DeliveryRow({ delivery, isOn, onOpen }: DeliveryRowProps): ReactNode {
  const { type, documentTitle, timestamp, state, attempts, nextAttemptAt } = delivery
  const error = attempts.at(-1)?.error
  return (
    <Row>
      <Cell className="py-2">
        <button
          type="button"
          onClick={() => onOpen(delivery)}
          className="block max-w-full cursor-pointer truncate text-left outline-none after:absolute after:inset-0 after:-outline-offset-2 after:outline-accent focus-visible:after:outline-2"
        >
          <span className="font-medium">{auditWording(type).label}</span>{' '}
          <bdi className="text-muted">{documentTitle}</bdi>
        </button>
        <Countdown at={timestamp} className="block text-xs text-faint md:hidden" />
        <p className="text-xs wrap-anywhere text-muted empty:hidden">
          {state === 'held' && HELD_NOTE}
          {error}
          {error && isOn && nextAttemptAt && (
            <>
              {' '}
              Next attempt <Countdown at={nextAttemptAt} />.
            </>
          )}
        </p>
      </Cell>
      <Cell className="text-muted max-md:hidden">
        <Instant at={timestamp} bare />
      </Cell>
      <Cell>
        <DeliveryBadge {...delivery} />
      </Cell>
    </Row>
  )
}
