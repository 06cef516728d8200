import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { Radio } from '@/components/ui/checkbox'
import { hasAbility } from '@/lib/identity/access/abilities'
import type { RoleView } from '@/lib/identity/team/roles'
import { describeRole } from './describe-role'

interface RoleChoiceProps {
  roles: RoleView[]
  value: string | undefined
  onChange: (roleId: string) => void
}

export function RoleChoice({ roles, value, onChange }: RoleChoiceProps): ReactNode {
  const desk = useDesk()
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 font-medium">Role</legend>
      <div className="divide-y overflow-hidden rounded-lg border">
        {roles.map(({ id, name, abilities }) => {
          const grantable = abilities.every((ability) => hasAbility(desk.abilities, ability))
          return (
            <Radio
              key={id}
              name="role"
              required
              checked={id === value}
              disabled={!grantable}
              onChange={() => onChange(id)}
              className="w-full px-3 py-2 wrap-anywhere has-checked:bg-accent-soft has-disabled:text-faint"
            >
              <bdi className="font-medium">{name}</bdi>
              <span className="block text-xs text-muted">
                {grantable
                  ? describeRole(abilities, desk.collections)
                  : 'It holds abilities that you do not, so you cannot grant it.'}
              </span>
            </Radio>
          )
        })}
      </div>
    </fieldset>
  )
}
