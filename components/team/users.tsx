'use client'

import { KeyRound, ShieldCheck, ShieldOff, Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { SettingsSection } from '@/components/settings/settings-section'
import { MenuItem, MenuSeparator } from '@/components/ui/menu'
import type { Preloaded } from '@/lib/api/desk'
import type { UserView } from '@/lib/identity/team/users'
import { ResetLinkDialog } from './link-dialogs'
import { PeopleList } from './people-list'
import { DeleteUserDialog, SiteAdminDialog, siteAdminLabel } from './user-dialogs'

export function Users({ first }: { first: Preloaded<'listUsers'> | undefined }): ReactNode {
  const { viewer } = useDesk()
  const [open, setOpen] = useState<{ dialog: 'admin' | 'reset' | 'delete'; user: UserView } | null>(null)
  const close = (): void => setOpen(null)

  const menu = (user: UserView): ReactNode => (
    <>
      <MenuItem icon={user.isSiteAdmin ? ShieldOff : ShieldCheck} onSelect={() => setOpen({ dialog: 'admin', user })}>
        {siteAdminLabel(user)}
      </MenuItem>
      <MenuItem
        icon={KeyRound}
        unavailable={user.id === viewer.id && 'Change your own under Account.'}
        onSelect={() => setOpen({ dialog: 'reset', user })}
      >
        Reset password
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Trash2} destructive onSelect={() => setOpen({ dialog: 'delete', user })}>
        Delete account
      </MenuItem>
    </>
  )

  return (
    <SettingsSection
      title="All accounts"
      description="Everyone who can sign in, in any workspace. Only site administrators see this."
    >
      <PeopleList
        name="listUsers"
        first={first}
        label="Accounts"
        noun="account"
        detail={{ heading: 'Workspaces', of: workspacesOf }}
        menu={menu}
      />
      {open?.dialog === 'admin' && <SiteAdminDialog user={open.user} onClose={close} />}
      {open?.dialog === 'reset' && (
        <ResetLinkDialog
          person={open.user}
          operation="createUserResetLink"
          input={{ userId: open.user.id }}
          onClose={close}
        />
      )}
      {open?.dialog === 'delete' && <DeleteUserDialog user={open.user} onClose={close} />}
    </SettingsSection>
  )
}

function workspacesOf({ workspaces }: UserView): ReactNode {
  const text = workspaces.map(({ name, role }) => `${name} (${role})`).join(', ')
  return (
    <p title={text} className="line-clamp-2 wrap-anywhere">
      {text || <span className="text-faint">None</span>}
    </p>
  )
}
