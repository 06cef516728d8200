'use client'

import { KeyRound, UserMinus, UserPen, UserPlus } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { SettingsSection } from '@/components/settings/settings-section'
import { Button } from '@/components/ui/button'
import { MenuItem, MenuSeparator } from '@/components/ui/menu'
import type { Preloaded } from '@/lib/api/desk'
import type { InvitationView } from '@/lib/identity/team/invitations'
import type { ListedMember } from '@/lib/identity/team/members'
import { Invitations } from './invitations'
import { InviteDialog } from './invite-dialog'
import { ResetLinkDialog } from './link-dialogs'
import { ChangeRoleDialog, RemoveMemberDialog } from './member-dialogs'
import { PeopleList } from './people-list'

interface MembersProps {
  first: {
    members?: Preloaded<'listMembers'>
    invitations?: Preloaded<'listInvitations'>
    roles?: Preloaded<'listRoles'>
  }
}

type Open = { dialog: 'role' | 'reset' | 'remove'; member: ListedMember } | { dialog: 'invite'; again?: InvitationView }

export function Members({ first }: MembersProps): ReactNode {
  const roles = useDeskQuery('listRoles', {}, { first: first.roles }).data ?? []
  const [open, setOpen] = useState<Open | null>(null)
  const close = (): void => setOpen(null)

  function menu(member: ListedMember): ReactNode {
    const { change, reset } = member.unavailable
    return (
      <>
        <MenuItem icon={UserPen} unavailable={change} onSelect={() => setOpen({ dialog: 'role', member })}>
          Change role
        </MenuItem>
        <MenuItem icon={KeyRound} unavailable={reset} onSelect={() => setOpen({ dialog: 'reset', member })}>
          Reset password
        </MenuItem>
        <MenuSeparator />
        <MenuItem
          icon={UserMinus}
          destructive
          unavailable={change}
          onSelect={() => setOpen({ dialog: 'remove', member })}
        >
          Remove from workspace
        </MenuItem>
      </>
    )
  }

  return (
    <SettingsSection
      title="Members"
      description="Who works here, and in which role."
      actions={
        <Button variant="primary" onClick={() => setOpen({ dialog: 'invite' })}>
          <UserPlus />
          Invite someone
        </Button>
      }
    >
      <Invitations first={first.invitations} onRenew={(again) => setOpen({ dialog: 'invite', again })} />
      <PeopleList
        name="listMembers"
        first={first.members}
        label="Members"
        noun="member"
        detail={{
          heading: 'Role',
          of: ({ role }) => (
            <p className="truncate">
              <bdi>{role.name}</bdi>
            </p>
          ),
        }}
        menu={menu}
      />
      {open?.dialog === 'invite' && <InviteDialog roles={roles} again={open.again} onClose={close} />}
      {open?.dialog === 'role' && <ChangeRoleDialog member={open.member} roles={roles} onClose={close} />}
      {open?.dialog === 'reset' && (
        <ResetLinkDialog
          person={open.member}
          operation="createMemberResetLink"
          input={{ memberId: open.member.id }}
          onClose={close}
        />
      )}
      {open?.dialog === 'remove' && <RemoveMemberDialog member={open.member} onClose={close} />}
    </SettingsSection>
  )
}
