'use client'

import { Check, Copy, Minus, Pencil, Plus, Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { QueryState } from '@/components/data/query-state'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { VERB_NAMES } from '@/components/settings/abilities'
import { SettingsSection } from '@/components/settings/settings-section'
import { MenuCell, MenuHeadCell, SettingsTable } from '@/components/settings/settings-table'
import { Button } from '@/components/ui/button'
import { MenuItem, MenuSeparator } from '@/components/ui/menu'
import { Cell, HeadCell, Row } from '@/components/ui/table'
import type { Preloaded } from '@/lib/api/desk'
import { hasAbility, VERBS, WORKSPACE_ABILITIES } from '@/lib/identity/access/abilities'
import type { RoleView } from '@/lib/identity/team/roles'
import { plural } from '@/lib/platform/words'
import { describeRole, reachOf } from './describe-role'
import { DeleteRoleDialog, RoleDialog } from './role-dialogs'

type Open = { dialog: 'edit' | 'delete'; role: RoleView } | { dialog: 'new'; like?: RoleView }

const MARK_CELL = 'w-15 px-0 text-center leading-tight @max-2xl:hidden'

const HEAD = (
  <>
    <HeadCell className="h-11">Role</HeadCell>
    {[...VERBS.map((verb) => VERB_NAMES[verb]), 'Manage', 'Audit'].map((heading) => (
      <HeadCell key={heading} className={MARK_CELL}>
        {heading}
      </HeadCell>
    ))}
    <MenuHeadCell />
  </>
)

export function Roles({ first }: { first: Preloaded<'listRoles'> | undefined }): ReactNode {
  const desk = useDesk()
  const query = useDeskQuery('listRoles', {}, { first })
  const [open, setOpen] = useState<Open | null>(null)
  const close = (): void => setOpen(null)
  const whyNotGrantable = ({ abilities }: RoleView): string | false =>
    abilities.some((ability) => !hasAbility(desk.abilities, ability)) && 'This role holds abilities that you do not.'

  function row(role: RoleView): ReactNode {
    const { id, name, abilities, members, invitations } = role
    const inUse =
      (members > 0 && 'Give its members another role first.') || (invitations > 0 && 'Revoke its invitations first.')
    const edit = (): void => setOpen({ dialog: 'edit', role })
    return (
      <Row key={id}>
        <Cell className="py-2">
          <button
            type="button"
            onClick={edit}
            className="block max-w-full cursor-pointer truncate font-medium after:absolute after:inset-0"
          >
            <bdi>{name}</bdi>
          </button>
          <p className="wrap-anywhere text-muted @2xl:hidden">{describeRole(abilities, desk.collections)}</p>
          <p className="text-xs text-faint">
            {plural(members, 'member')}
            {invitations > 0 && `, ${invitations} invited`}
          </p>
        </Cell>
        {VERBS.map((verb) => (
          <AbilityCell key={verb} reach={reachOf(abilities, verb)} />
        ))}
        {WORKSPACE_ABILITIES.map((ability) => (
          <AbilityCell key={ability} reach={hasAbility(abilities, ability) ? 'all' : []} />
        ))}
        <MenuCell about={name}>
          <MenuItem icon={Pencil} unavailable={whyNotGrantable(role)} onSelect={edit}>
            Edit role
          </MenuItem>
          <MenuItem
            icon={Copy}
            unavailable={whyNotGrantable(role)}
            onSelect={() => setOpen({ dialog: 'new', like: role })}
          >
            Start a role from this
          </MenuItem>
          <MenuSeparator />
          <MenuItem
            icon={Trash2}
            destructive
            unavailable={whyNotGrantable(role) || inUse}
            onSelect={() => setOpen({ dialog: 'delete', role })}
          >
            Delete role
          </MenuItem>
        </MenuCell>
      </Row>
    )
  }

  return (
    <SettingsSection
      title="Roles"
      description="What each member may do, in all collections or in some. You can grant only what you hold."
      actions={
        <Button variant="primary" onClick={() => setOpen({ dialog: 'new' })}>
          <Plus />
          New role
        </Button>
      }
    >
      <div className="@container">
        <QueryState query={query}>
          {(roles) => (
            <SettingsTable label="Roles" head={HEAD}>
              {roles.map(row)}
            </SettingsTable>
          )}
        </QueryState>
      </div>
      {open?.dialog === 'new' && <RoleDialog like={open.like} onClose={close} />}
      {open?.dialog === 'edit' && (
        <RoleDialog role={open.role} unavailable={whyNotGrantable(open.role)} onClose={close} />
      )}
      {open?.dialog === 'delete' && <DeleteRoleDialog role={open.role} onClose={close} />}
    </SettingsSection>
  )
}

function AbilityCell({ reach }: { reach: 'all' | string[] }): ReactNode {
  return (
    <Cell className={MARK_CELL}>
      {reach === 'all' && <Check role="img" aria-label="Yes" className="mx-auto size-4 text-accent" />}
      {reach.length === 0 && <Minus role="img" aria-label="No" className="mx-auto size-3.5 text-line-strong" />}
      {reach !== 'all' && reach.length > 0 && <span className="text-xs font-medium text-accent">Some</span>}
    </Cell>
  )
}
