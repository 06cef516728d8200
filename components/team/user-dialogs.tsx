import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { ActionDialog } from '@/components/data/action-dialog'
import { useDesk } from '@/components/data/desk'
import type { UserView } from '@/lib/identity/team/users'
import { quoted } from '@/lib/platform/words'
import { AuthorizedSchedules } from './authorized-schedules'

export function siteAdminLabel({ isSiteAdmin }: UserView): string {
  return isSiteAdmin ? 'Remove as site administrator' : 'Make site administrator'
}

interface UserDialogProps {
  user: UserView
  onClose: () => void
}

/**
 * Closes a dialog about an account. After a change to their own, the viewer goes home, as they may have lost this page.
 */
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

export function SiteAdminDialog(props: UserDialogProps): ReactNode {
  const { user, onClose } = props
  return (
    <ActionDialog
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
      action="updateUser"
      input={{ userId: user.id, isSiteAdmin: !user.isSiteAdmin }}
      success="Account changed"
      onSuccess={useFinish(props)}
      onClose={onClose}
    />
  )
}

export function DeleteUserDialog(props: UserDialogProps): ReactNode {
  const { user, onClose } = props
  return (
    <ActionDialog
      title={`Delete the account of ${quoted(user.name)}?`}
      description={`${user.email} leaves every workspace, with their tokens, feeds and links. Any webhook that their tokens set up is turned off. This cannot be undone. What they scheduled still publishes, and the history still names them.`}
      confirmLabel="Delete account"
      destructive
      action="deleteUser"
      input={{ userId: user.id }}
      success="Account deleted"
      onSuccess={useFinish(props)}
      onClose={onClose}
    >
      <AuthorizedSchedules personId={user.id} />
    </ActionDialog>
  )
}
