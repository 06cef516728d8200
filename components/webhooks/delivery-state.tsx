import { CircleAlert, CircleCheck, Clock, Hourglass, RotateCw } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import type { DeliveryView } from '@/lib/events/webhooks/list-deliveries'

const LOOKS = {
  held: { tone: 'neutral', icon: Hourglass, children: 'Held' },
  pending: { tone: 'accent', icon: Clock, children: 'Waiting' },
  retrying: { tone: 'warning', icon: RotateCw, children: 'Retrying' },
  delivered: { tone: 'success', icon: CircleCheck, children: 'Delivered' },
  failed: { tone: 'danger', icon: CircleAlert, children: 'Failed' },
} satisfies Record<string, ComponentProps<typeof Badge>>

export const HELD_NOTE = 'It is sent once the built site shows the change.'

export function DeliveryBadge({ state, attempts }: Pick<DeliveryView, 'state' | 'attempts'>): ReactNode {
  return <Badge {...LOOKS[state === 'pending' && attempts.at(-1)?.error ? 'retrying' : state]} />
}
