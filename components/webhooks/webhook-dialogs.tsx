'use client'

import { useState, type ReactNode } from 'react'
import { useAction } from '@/components/data/use-action'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { SecretDialog } from '@/components/ui/secret-dialog'
import type { WebhookView } from '@/lib/events/webhooks/list-webhooks'
import { LIMITS } from '@/lib/platform/limits'
import { plural, quoted } from '@/lib/platform/words'

export interface WebhookDialogProps {
  webhook: WebhookView
  onClose: () => void
}

export function TurnOffDialog({ webhook, onClose }: WebhookDialogProps): ReactNode {
  const update = useAction('updateWebhook', { success: 'Webhook turned off', inlineError: true, onSuccess: onClose })
  return (
    <ConfirmDialog
      title={`Turn off ${quoted(webhook.name)}?`}
      description="It will never be told of what happens while it is off. Events that are waiting now are sent when it is turned on again."
      confirmLabel="Turn off"
      pending={update.isPending}
      error={update.error}
      onConfirm={() => update.mutate({ webhookId: webhook.id, enabled: false })}
      onClose={onClose}
    />
  )
}

export function RotateSecretDialog({ webhook, onClose }: WebhookDialogProps): ReactNode {
  const [secret, setSecret] = useState<string>()
  const rotate = useAction('rotateWebhookSecret', {
    inlineError: true,
    onSuccess: (rotated) => setSecret(rotated.secret),
  })
  if (secret) return <SigningSecretDialog secret={secret} onClose={onClose} />
  return (
    <ConfirmDialog
      title={`Replace the secret of ${quoted(webhook.name)}?`}
      description={`For ${LIMITS.formerSecretHours} hours, requests are signed with the present secret too. Give the receiver the new one in that time.`}
      confirmLabel="Replace secret"
      pending={rotate.isPending}
      error={rotate.error}
      onConfirm={() => rotate.mutate({ webhookId: webhook.id })}
      onClose={onClose}
    />
  )
}

export function DeleteWebhookDialog({
  webhook,
  onDeleted,
  onClose,
}: WebhookDialogProps & { onDeleted: () => void }): ReactNode {
  const remove = useAction('deleteWebhook', { success: 'Webhook deleted', inlineError: true, onSuccess: onDeleted })
  const dropped = webhook.pending > 0 ? ` ${plural(webhook.pending, 'waiting event')} will never be sent.` : ''
  return (
    <ConfirmDialog
      title={`Delete ${quoted(webhook.name)}?`}
      description={`Its deliveries are deleted with it.${dropped}`}
      confirmLabel="Delete webhook"
      destructive
      pending={remove.isPending}
      error={remove.error}
      onConfirm={() => remove.mutate({ webhookId: webhook.id })}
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
