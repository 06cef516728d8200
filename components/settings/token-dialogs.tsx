'use client'

import { useState, type ReactNode } from 'react'
import type { Action } from '@/components/data/failure'
import { useAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { CopyField } from '@/components/ui/copy-field'
import { Dialog } from '@/components/ui/dialog'
import { quoted } from '@/components/ui/quoted'
import type { CreateTokenInput } from '@/lib/accounts/create-token'
import type { TokenView } from '@/lib/accounts/list-tokens'
import type { RevokeTokenInput } from '@/lib/accounts/revoke-token'
import { AbilityGrid } from './ability-grid'
import { NameField } from './name-field'

export interface TokenActions {
  create: Action<CreateTokenInput, TokenView & { token: string }>
  revoke: Action<RevokeTokenInput, TokenView>
}

interface DialogProps {
  actions: TokenActions
  /** The list has changed. */
  onDone: () => void
  onClose: () => void
}

export function NewTokenDialog({ actions, onDone, onClose }: DialogProps): ReactNode {
  const [name, setName] = useState('')
  const [abilities, setAbilities] = useState<string[]>([])
  const [secret, setSecret] = useState<string>()
  const create = useAction(actions.create, {
    inlineError: true,
    onSuccess({ token }) {
      setSecret(token)
      onDone()
    },
  })

  if (secret) {
    return (
      <Dialog
        title="Copy the token now"
        description="It will not be shown again. If it is lost, revoke it and make another."
        onClose={onClose}
        footer={<Button onClick={onClose}>Done</Button>}
      >
        <CopyField label="Token" value={secret} />
        <p className="text-xs text-faint">
          A program sends it in the header <code>Authorization: Bearer …</code>
        </p>
      </Dialog>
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
      onConfirm={() => create.mutate({ name, abilities })}
      onClose={onClose}
    >
      <NameField value={name} onChange={setName} />
      <AbilityGrid value={abilities} onChange={setAbilities} />
    </ConfirmDialog>
  )
}

export function RevokeTokenDialog({ actions, token, onDone, onClose }: DialogProps & { token: TokenView }): ReactNode {
  const revoke = useAction(actions.revoke, {
    success: 'Token revoked',
    inlineError: true,
    onSuccess() {
      onDone()
      onClose()
    },
  })
  return (
    <ConfirmDialog
      title={`Revoke ${quoted(token.name)}?`}
      description={`Whatever uses it stops working at once${token.siteWide ? ', in every workspace' : ''}. What it has scheduled still goes out.`}
      confirmLabel="Revoke token"
      destructive
      pending={revoke.isPending}
      error={revoke.error}
      onConfirm={() => revoke.mutate({ tokenId: token.id })}
      onClose={onClose}
    />
  )
}
