import { useRouter } from 'next/navigation'
import { useState, type ComponentProps, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useAction } from '@/components/data/use-action'
import { NameField } from '@/components/settings/name-field'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Field } from '@/components/ui/field'
import { bringIntoView } from '@/components/ui/focus'
import { Input, Select } from '@/components/ui/input'
import { Notice } from '@/components/ui/notice'
import type { WebhookWithSecret } from '@/lib/events/webhooks/create-webhook'
import { DEFAULT_EVENTS, formatFor, type Format, type WebhookEvent } from '@/lib/events/webhooks/events'
import type { WebhookView } from '@/lib/events/webhooks/list-webhooks'
import { EventChoice, whyNoEvents } from './event-choice'
import { SigningSecretDialog, type WebhookDialogProps } from './webhook-dialogs'

export function NewWebhookDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [router, { slug }] = [useRouter(), useDesk().workspace]
  const [name, setName] = useState('')
  const [url, setUrl] = useState('')
  const [chosenFormat, setFormat] = useState<Format>()
  const [chosenEvents, setEvents] = useState<WebhookEvent[] | null>()
  const [created, setCreated] = useState<WebhookWithSecret>()
  const format = chosenFormat ?? formatFor(url)
  const events = chosenEvents === undefined ? (DEFAULT_EVENTS[format] ?? ['deployment.live' as const]) : chosenEvents

  const show = ({ id }: WebhookView): void => router.push(`/w/${slug}/settings/webhooks/${id}`)
  // Slack checks no signature, so its secret is of no use to anyone.
  const create = useAction('createWebhook', { inlineError: true, onSuccess: format === 'slack' ? show : setCreated })

  if (created) return <SigningSecretDialog secret={created.secret} onClose={() => show(created)} />
  return (
    <ConfirmDialog
      title="New webhook"
      description="Its receiver learns titles, paths, names and pending times, in every collection."
      size="md"
      confirmLabel="Create webhook"
      dismissLabel="Cancel"
      pending={create.isPending || create.isSuccess}
      unavailable={whyNoEvents(events)}
      onConfirm={() => create.mutate({ name, url, format, events })}
      onClose={onClose}
    >
      <RefusalNotice error={create.error} />
      <NameField value={name} onChange={setName} />
      <div className="grid gap-4 sm:grid-cols-[1fr_11rem]">
        <Field label="Address" hint="It may hold a secret, so only its host is shown afterwards.">
          <AddressInput required value={url} onChange={(event) => setUrl(event.target.value)} />
        </Field>
        <Field label="Format">
          <Select value={format} onChange={(event) => setFormat(event.target.value as Format)}>
            <option value="standard">Signed JSON</option>
            <option value="slack">Slack message</option>
          </Select>
        </Field>
      </div>
      <EventChoice value={events} onChange={setEvents} />
    </ConfirmDialog>
  )
}

export function EditWebhookDialog({ webhook, onClose }: WebhookDialogProps): ReactNode {
  const [name, setName] = useState(webhook.name)
  const [url, setUrl] = useState('')
  const [events, setEvents] = useState(webhook.events)
  const update = useAction('updateWebhook', { success: 'Webhook saved', inlineError: true, onSuccess: onClose })
  return (
    <ConfirmDialog
      title="Edit webhook"
      size="md"
      confirmLabel="Save"
      dismissLabel="Cancel"
      pending={update.isPending}
      unavailable={whyNoEvents(events)}
      onConfirm={() => update.mutate({ webhookId: webhook.id, name, url: url || undefined, events })}
      onClose={onClose}
    >
      <RefusalNotice error={update.error} />
      <NameField value={name} onChange={setName} />
      <Field
        label="New address"
        hint={`Leave it empty to keep the one at ${webhook.origin}. Waiting events follow it.`}
      >
        <AddressInput value={url} onChange={(event) => setUrl(event.target.value)} />
      </Field>
      <EventChoice value={events} onChange={setEvents} />
    </ConfirmDialog>
  )
}

/**
 * A refusal, shown above the fields and scrolled to, because below the long list of events it would be out of sight.
 */
function RefusalNotice({ error }: { error: Error | null }): ReactNode {
  return (
    error && (
      <div ref={bringIntoView}>
        <Notice tone="danger">{error.message}</Notice>
      </div>
    )
  )
}

function AddressInput(props: ComponentProps<typeof Input>): ReactNode {
  return <Input {...props} type="url" placeholder="https://" autoComplete="off" spellCheck={false} />
}
