import { useState, type ReactNode } from 'react'
import { ActionDialog } from '@/components/data/action-dialog'
import { SecretDialog } from '@/components/ui/secret-dialog'
import type { WebhookView } from '@/lib/events/webhooks/list-webhooks'
import { LIMITS } from '@/lib/platform/limits'
import { plural, quoted } from '@/lib/platform/words'

export interface WebhookDialogProps {
  webhook: WebhookView
  onClose: () => void
}

export function TurnOffDialog({ webhook, onClose }: WebhookDialogProps): ReactNode {
  return (
    <ActionDialog
      title={`Turn off ${quoted(webhook.name)}?`}
      description="It will never be told of what happens while it is off. Events that are waiting now are sent when it is turned on again."
      confirmLabel="Turn off"
      action="updateWebhook"
      input={{ webhookId: webhook.id, enabled: false }}
      success="Webhook turned off"
      onClose={onClose}
    />
  )
}

export function RotateSecretDialog({ webhook, onClose }: WebhookDialogProps): ReactNode {
  const [secret, setSecret] = useState<string>()
  if (secret) return <SigningSecretDialog secret={secret} onClose={onClose} />
  return (
    <ActionDialog
      title={`Replace the secret of ${quoted(webhook.name)}?`}
      description={`For ${LIMITS.formerSecretHours} hours, requests are signed with the present secret too. Give the receiver the new one in that time.`}
      confirmLabel="Replace secret"
      action="rotateWebhookSecret"
      input={{ webhookId: webhook.id }}
      onSuccess={(rotated) => setSecret(rotated.secret)}
      onClose={onClose}
    />
  )
}

export function DeleteWebhookDialog({
  webhook,
  onDeleted,
  onClose,
}: WebhookDialogProps & { onDeleted: () => void }): ReactNode {
  const dropped = webhook.pending > 0 ? ` ${plural(webhook.pending, 'waiting event')} will never be sent.` : ''
  return (
    <ActionDialog
      title={`Delete ${quoted(webhook.name)}?`}
      description={`Its deliveries are deleted with it.${dropped}`}
      confirmLabel="Delete webhook"
      destructive
      action="deleteWebhook"
      input={{ webhookId: webhook.id }}
      success="Webhook deleted"
      onSuccess={onDeleted}
      onClose={onClose}
    />
  )
}

export function SigningSecretDialog({ secret, onClose }: { secret: string; onClose: () => void }): ReactNode {
  return (
    <SecretDialog
      title="Copy the signing secret now"
      description="It will not be shown again. If it is lost, replace it."
      onClose={onClose}
      label="Secret"
      secret={secret}
    >
      <p className="text-xs text-faint">
        With it and any Standard Webhooks library, the receiver can check that a request came from here.
      </p>
    </SecretDialog>
  )
}
