import type { ReactNode } from 'react'
import { useAction } from '@/components/data/use-action'
import { Instant } from '@/components/time/instant'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { SecretDialog } from '@/components/ui/secret-dialog'
import type { InputOf } from '@/lib/api/desk'
import type { IssuedLink } from '@/lib/identity/team/one-time-links'
import { quoted } from '@/lib/platform/words'

interface IssuedLinkDialogProps {
  kind: 'Invitation' | 'Reset'
  email: string
  link: IssuedLink
  onClose: () => void
}

export function IssuedLinkDialog({ kind, email, link, onClose }: IssuedLinkDialogProps): ReactNode {
  return (
    <SecretDialog
      title="Copy the link now"
      description={`It is shown only this once. Send it to ${email} yourself, and to nobody else.`}
      onClose={onClose}
      label={`${kind} link`}
      secret={link.url}
    >
      <p className="text-muted">
        It works once, until <Instant at={link.expiresAt} />.
      </p>
    </SecretDialog>
  )
}

type ResetAction = 'createMemberResetLink' | 'createUserResetLink'

interface ResetLinkDialogProps {
  person: { name: string; email: string }
  operation: ResetAction
  input: InputOf<ResetAction>
  onClose: () => void
}

export function ResetLinkDialog({ person, operation, input, onClose }: ResetLinkDialogProps): ReactNode {
  const make = useAction(operation, { inlineError: true })
  if (make.data) return <IssuedLinkDialog kind="Reset" email={person.email} link={make.data} onClose={onClose} />
  return (
    <ConfirmDialog
      title={`Reset the password of ${quoted(person.name)}?`}
      description="You get a one-time link to send to them, in place of any earlier one. Their password works until the link is used, which signs them out everywhere."
      confirmLabel="Make reset link"
      pending={make.isPending}
      error={make.error}
      onConfirm={() => make.mutate(input)}
      onClose={onClose}
    />
  )
}
