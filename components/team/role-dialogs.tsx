import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { ActionDialog } from '@/components/data/action-dialog'
import { useCustomAction, useRunAction } from '@/components/data/use-action'
import { AbilityGrid } from '@/components/settings/ability-grid'
import { NameField } from '@/components/settings/name-field'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import type { RoleView } from '@/lib/identity/team/roles'
import { plural, quoted } from '@/lib/platform/words'

interface RoleDialogProps {
  /** The role to change. Without one, a role is created. */
  role?: RoleView
  /** A role whose abilities a new one starts with. */
  like?: RoleView
  unavailable?: string | false
  onClose: () => void
}

export function RoleDialog({ role, like, unavailable, onClose }: RoleDialogProps): ReactNode {
  const run = useRunAction()
  const router = useRouter()
  const [name, setName] = useState(role?.name ?? '')
  const [abilities, setAbilities] = useState((role ?? like)?.abilities ?? [])
  const save = useCustomAction(
    (fields: Pick<RoleView, 'name' | 'abilities'>) =>
      role
        ? run('updateRole', { ...fields, roleId: role.id, expectedAbilities: role.abilities })
        : run('createRole', fields),
    {
      inlineError: true,
      success: role ? 'Role saved' : 'Role created',
      onSuccess() {
        onClose()
        // The changed role may be the viewer's own, whose abilities come with the layout.
        router.refresh()
      },
    },
  )
  const effect = role?.members
    ? `A change holds at once for its ${plural(role.members, 'member')}. What is scheduled stays scheduled.`
    : 'Publish covers approving, scheduling and seeing what is scheduled.'
  return (
    <ConfirmDialog
      title={role ? `Edit ${quoted(role.name)}` : 'New role'}
      description={unavailable || effect}
      size="md"
      confirmLabel={role ? 'Save role' : 'Create role'}
      dismissLabel="Cancel"
      pending={save.isPending}
      unavailable={unavailable || (abilities.length === 0 && 'Choose at least one ability.')}
      error={save.error}
      onConfirm={() => save.mutate({ name, abilities })}
      onClose={onClose}
    >
      {!unavailable && <NameField value={name} onChange={setName} />}
      <AbilityGrid value={abilities} onChange={setAbilities} unavailable={unavailable} />
    </ConfirmDialog>
  )
}

interface DeleteRoleDialogProps {
  role: RoleView
  onClose: () => void
}

export function DeleteRoleDialog({ role, onClose }: DeleteRoleDialogProps): ReactNode {
  return (
    <ActionDialog
      title={`Delete ${quoted(role.name)}?`}
      description="Nobody has this role, so nobody loses access."
      confirmLabel="Delete role"
      destructive
      action="deleteRole"
      input={{ roleId: role.id }}
      success="Role deleted"
      onClose={onClose}
    />
  )
}
