import { useState, type ReactNode } from 'react'
import { useAction } from '@/components/data/use-action'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import type { InvitationView } from '@/lib/identity/team/invitations'
import type { RoleView } from '@/lib/identity/team/roles'
import { LIMITS } from '@/lib/platform/limits'
import { IssuedLinkDialog } from './link-dialogs'
import { RoleChoice } from './role-choice'

interface InviteDialogProps {
  roles: RoleView[]
  /** The invitation that this one replaces. */
  again?: InvitationView
  onClose: () => void
}

export function InviteDialog({ roles, again, onClose }: InviteDialogProps): ReactNode {
  const [email, setEmail] = useState(again?.email ?? '')
  const [roleId, setRoleId] = useState(again?.role.id)
  const invite = useAction('invite', { inlineError: true })

  if (invite.data)
    return <IssuedLinkDialog kind="Invitation" email={invite.data.email} link={invite.data} onClose={onClose} />
  return (
    <ConfirmDialog
      title={again ? 'Make a new link' : 'Invite someone'}
      description={again ? 'The earlier link stops working.' : 'You get a one-time link to send to them.'}
      confirmLabel="Make invitation link"
      dismissLabel="Cancel"
      pending={invite.isPending}
      error={invite.error}
      onConfirm={() => roleId && invite.mutate({ email, roleId })}
      onClose={onClose}
    >
      <Field label="Email">
        <Input
          inputMode="email"
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          maxLength={LIMITS.emailLength}
          required
          readOnly={Boolean(again)}
          data-autofocus
          value={email}
          onChange={(event) => setEmail(event.target.value)}
        />
      </Field>
      <RoleChoice roles={roles} value={roleId} onChange={setRoleId} />
    </ConfirmDialog>
  )
}
