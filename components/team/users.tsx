'use client'

import { KeyRound, ShieldCheck, ShieldOff, Trash2 } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import type { Action } from '@/components/data/failure'
import { useAction } from '@/components/data/use-action'
import { SettingsSection } from '@/components/settings/settings-section'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { MenuItem, MenuSeparator } from '@/components/ui/menu'
import type { Preloaded } from '@/lib/api/desk-queries'
import { quoted } from '@/lib/core/words'
import type { IssuedLink } from '@/lib/team/links'
import type { UserView } from '@/lib/team/users'
import { ResetLinkDialog } from './link-dialogs'
import { PeopleList } from './people-list'
import { RestingSchedules } from './resting-schedules'

interface UserActions {
  update: Action<{ userId: string; isSiteAdmin: boolean }, unknown>
  remove: Action<{ userId: string }, unknown>
  resetLink: Action<{ userId: string }, IssuedLink>
}

export function Users({ first, actions }: { first: Preloaded<'users'> | undefined; actions: UserActions }): ReactNode {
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
        name="users"
        first={first}
        label="Accounts"
        noun="account"
        detail={{ heading: 'Workspaces', of: workspacesOf }}
        menu={menu}
      />
      {open?.dialog === 'admin' && <SiteAdminDialog user={open.user} actions={actions} onClose={close} />}
      {open?.dialog === 'reset' && (
        <ResetLinkDialog
          person={open.user}
          action={actions.resetLink}
          input={{ userId: open.user.id }}
          onClose={close}
        />
      )}
      {open?.dialog === 'delete' && <DeleteUserDialog user={open.user} actions={actions} onClose={close} />}
    </SettingsSection>
  )
}

function siteAdminLabel({ isSiteAdmin }: UserView): string {
  return isSiteAdmin ? 'Remove as site administrator' : 'Make site administrator'
}

function workspacesOf({ workspaces }: UserView): ReactNode {
  const text = workspaces.map(({ name, role }) => `${name} (${role})`).join(', ')
  return (
    <p title={text} className="line-clamp-2 wrap-anywhere">
      {text || <span className="text-faint">None</span>}
    </p>
  )
}

interface UserDialogProps {
  user: UserView
  actions: UserActions
  onClose: () => void
}

/** Closes a dialog about an account. If it was the viewer's own, they may have lost this page. */
function useFinish({ user, onClose }: UserDialogProps): () => void {
  const router = useRouter()
  const { viewer } = useDesk()
  return () => {
    onClose()
    if (user.id !== viewer.id) return
    router.push('/')
    router.refresh()
  }
}

function SiteAdminDialog(props: UserDialogProps): ReactNode {
  const { user, actions, onClose } = props
  const update = useAction(actions.update, {
    inlineError: true,
    success: 'Account changed',
    onSuccess: useFinish(props),
  })
  return (
    <ConfirmDialog
      title={
        user.isSiteAdmin
          ? `Remove ${quoted(user.name)} as site administrator?`
          : `Make ${quoted(user.name)} a site administrator?`
      }
      description={
        user.isSiteAdmin
          ? 'They keep the roles that they have in workspaces. Their site-wide tokens, and their tokens, feeds and links anywhere else, stop working.'
          : `They will hold every ability in every workspace, and can reset or delete any account. Presstime does not verify emails, so be sure who signs in as ${user.email}.`
      }
      confirmLabel={siteAdminLabel(user)}
      destructive={user.isSiteAdmin}
      pending={update.isPending}
      error={update.error}
      onConfirm={() => update.mutate({ userId: user.id, isSiteAdmin: !user.isSiteAdmin })}
      onClose={onClose}
    />
  )
}

function DeleteUserDialog(props: UserDialogProps): ReactNode {
  const { user, actions, onClose } = props
  const remove = useAction(actions.remove, {
    inlineError: true,
    success: 'Account deleted',
    onSuccess: useFinish(props),
  })
  return (
    <ConfirmDialog
      title={`Delete the account of ${quoted(user.name)}?`}
      description={`${user.email} leaves every workspace, with their tokens, feeds and links. This cannot be undone. What they scheduled still publishes, and the history still names them.`}
      confirmLabel="Delete account"
      destructive
      pending={remove.isPending}
      error={remove.error}
      onConfirm={() => remove.mutate({ userId: user.id })}
      onClose={onClose}
    >
      <RestingSchedules personId={user.id} />
    </ConfirmDialog>
  )
}
