import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { ActionDialog } from '@/components/data/action-dialog'
import { useDesk } from '@/components/data/desk'
import { Notice } from '@/components/ui/notice'
import type { MemberView } from '@/lib/identity/team/members'
import type { RoleView } from '@/lib/identity/team/roles'
import { quoted } from '@/lib/platform/words'
import { AuthorizedSchedules } from './authorized-schedules'
import { RoleChoice } from './role-choice'

interface MemberDialogProps {
  member: MemberView
  onClose: () => void
}

export function ChangeRoleDialog({ member, roles, onClose }: MemberDialogProps & { roles: RoleView[] }): ReactNode {
  const router = useRouter()
  const isSelf = useDesk().viewer.id === member.id
  const [roleId, setRoleId] = useState(member.role.id)
  return (
    <ActionDialog
      title={isSelf ? 'Change your own role' : `Change the role of ${quoted(member.name)}`}
      description="It holds at once, for API tokens too. What is scheduled stays scheduled."
      confirmLabel="Change role"
      dismissLabel="Cancel"
      action="assignRole"
      input={{ memberId: member.id, roleId }}
      success="Role changed"
      onSuccess={() => {
        onClose()
        if (isSelf) router.refresh()
      }}
      onClose={onClose}
    >
      <RoleChoice roles={roles} value={roleId} onChange={setRoleId} />
      {member.isSiteAdmin && <Notice>A site administrator holds every ability, whatever their role.</Notice>}
      {isSelf && !member.isSiteAdmin && roleId !== member.role.id && (
        <Notice tone="warning">You cannot take back by yourself what you give up here.</Notice>
      )}
    </ActionDialog>
  )
}

export function RemoveMemberDialog({ member, onClose }: MemberDialogProps): ReactNode {
  const router = useRouter()
  const isSelf = useDesk().viewer.id === member.id
  return (
    <ActionDialog
      title={isSelf ? 'Remove yourself from this workspace?' : `Remove ${quoted(member.name)}?`}
      description={`The API tokens, CI trusts, calendar feed, share links and one-time links of ${member.email} stop working here at once, as does any webhook that their tokens set up. The documents and the history stay.`}
      confirmLabel="Remove member"
      destructive
      action="removeMember"
      input={{ memberId: member.id }}
      success={isSelf ? 'You have left the workspace' : `Removed ${quoted(member.name)}`}
      onSuccess={() => {
        onClose()
        if (isSelf) router.push('/')
      }}
      onClose={onClose}
    >
      {member.isSiteAdmin && <Notice>A site administrator can still enter every workspace.</Notice>}
      <AuthorizedSchedules personId={member.id} />
    </ActionDialog>
  )
}
