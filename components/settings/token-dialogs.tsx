import { useState, type ReactNode } from 'react'
import { useAction } from '@/components/data/use-action'
import { useReadNow } from '@/components/time/clock'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Field } from '@/components/ui/field'
import { Options, Select } from '@/components/ui/input'
import { SecretDialog } from '@/components/ui/secret-dialog'
import { DAY_MS } from '@/lib/platform/time/wall-time'
import { AbilityGrid } from './ability-grid'
import { NameField } from './name-field'

interface DialogProps {
  /** Called once the token exists, while its secret is still shown. */
  onDone: () => void
  onClose: () => void
}

/** The choices of expiry, by their number of days. */
const LIFETIMES = { 7: 'In a week', 30: 'In 30 days', 90: 'In 90 days', 365: 'In a year' }

export function NewTokenDialog({ onDone, onClose }: DialogProps): ReactNode {
  const [name, setName] = useState('')
  const [abilities, setAbilities] = useState<string[]>([])
  const [days, setDays] = useState('')
  const readNow = useReadNow()
  const [secret, setSecret] = useState<string>()
  const create = useAction('createToken', {
    inlineError: true,
    onSuccess({ token }) {
      setSecret(token)
      onDone()
    },
  })

  if (secret) {
    return (
      <SecretDialog
        title="Copy the token now"
        description="It will not be shown again. If it is lost, revoke it and make another."
        onClose={onClose}
        label="Token"
        secret={secret}
      >
        <p className="text-xs text-faint">
          A program sends it in the header <code>Authorization: Bearer …</code>
        </p>
      </SecretDialog>
    )
  }
  return (
    <ConfirmDialog
      title="New API token"
      description="Give it only what its program needs. The audit log shows its changes under its name."
      size="md"
      confirmLabel="Create token"
      dismissLabel="Cancel"
      pending={create.isPending}
      unavailable={abilities.length === 0 && 'Tick at least one ability.'}
      error={create.error}
      onConfirm={() =>
        create.mutate({
          name,
          abilities,
          expiresAt: days ? new Date(readNow() + Number(days) * DAY_MS).toISOString() : null,
        })
      }
      onClose={onClose}
    >
      <NameField value={name} onChange={setName} />
      <Field label="Expires">
        <Select value={days} onChange={(event) => setDays(event.target.value)}>
          <option value="">Never</option>
          <Options of={Object.entries(LIFETIMES)} />
        </Select>
      </Field>
      <AbilityGrid value={abilities} onChange={setAbilities} />
    </ConfirmDialog>
  )
}
