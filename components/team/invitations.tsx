import { Link2, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { QueryState } from '@/components/data/query-state'
import { useAction } from '@/components/data/use-action'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { MenuCell, MenuHeadCell, SettingsTable } from '@/components/settings/settings-table'
import { Countdown } from '@/components/time/instant'
import { Badge } from '@/components/ui/badge'
import { MenuItem } from '@/components/ui/menu'
import { Cell, HeadCell, Row } from '@/components/ui/table'
import type { Preloaded } from '@/lib/api/desk'
import type { InvitationView } from '@/lib/identity/team/invitations'

interface InvitationsProps {
  first: Preloaded<'listInvitations'> | undefined
  onRenew: (invitation: InvitationView) => void
}

const HEAD = (
  <>
    <HeadCell>Invited, and not yet joined</HeadCell>
    <HeadCell className="w-1/3 max-sm:hidden">Link</HeadCell>
    <MenuHeadCell />
  </>
)

export function Invitations({ first, onRenew }: InvitationsProps): ReactNode {
  const query = useDeskQuery('listInvitations', {}, { first })
  const revoke = useAction('revokeInvitation', { success: 'Invitation revoked', overlap: true })

  function row(invitation: InvitationView): ReactNode {
    const { id, email, role, invitedBy, unavailable } = invitation
    return (
      <Row key={id}>
        <Cell className="py-2">
          <p className="truncate font-medium">{email}</p>
          <p className="truncate text-muted">
            <bdi>{role.name}</bdi>, invited by <bdi>{invitedBy.name}</bdi>
          </p>
          <p className="text-xs sm:hidden">
            <LinkState {...invitation} />
          </p>
        </Cell>
        <Cell className="max-sm:hidden">
          <LinkState {...invitation} />
        </Cell>
        <MenuCell about={email}>
          <MenuItem icon={Link2} unavailable={unavailable} onSelect={() => onRenew(invitation)}>
            Make a new link
          </MenuItem>
          <MenuItem icon={X} destructive unavailable={unavailable} onSelect={() => revoke.mutate({ invitationId: id })}>
            Revoke invitation
          </MenuItem>
        </MenuCell>
      </Row>
    )
  }

  return (
    <QueryState query={query} loading={null}>
      {(invitations) =>
        invitations.length > 0 && (
          <SettingsTable label="Invitations" head={HEAD}>
            {invitations.map(row)}
          </SettingsTable>
        )
      }
    </QueryState>
  )
}

function LinkState({ state, expiresAt }: InvitationView): ReactNode {
  if (state === 'expired') return <Badge tone="warning">Expired</Badge>
  if (state === 'lapsed') return <span className="text-warning">Ended: its sender can no longer grant this role</span>
  return (
    <span className="text-muted">
      Expires <Countdown at={expiresAt} />
    </span>
  )
}
