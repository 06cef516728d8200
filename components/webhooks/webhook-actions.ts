import type { Action } from '@/components/data/failure'
import type { WebhookWithSecret } from '@/lib/events/webhooks/create-webhook'
import type { WebhookId } from '@/lib/events/webhooks/find-webhook'
import type { DeliveryDetail, DeliveryId } from '@/lib/events/webhooks/list-deliveries'
import type { WebhookView } from '@/lib/events/webhooks/list-webhooks'
import type { UpdateWebhookInput } from '@/lib/events/webhooks/update-webhook'

export interface WebhookActions {
  update: Action<UpdateWebhookInput, WebhookView>
  remove: Action<WebhookId, WebhookView>
  rotate: Action<WebhookId, WebhookWithSecret>
  test: Action<WebhookId, DeliveryDetail>
  replay: Action<DeliveryId, DeliveryDetail>
  replayFailed: Action<WebhookId, { replayed: number }>
}
