import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { Checkbox } from '@/components/ui/checkbox'
import { cn } from '@/components/ui/cn'
import { Tooltip } from '@/components/ui/tooltip'
import { abilityFor, hasAbility, VERBS, WORKSPACE_ABILITIES, type Verb } from '@/lib/identity/access/abilities'
import { toggleVerb, VERB_NAMES, WORKSPACE_ABILITY_NAMES } from './abilities'

const COLUMNS = 'grid items-center px-3 @lg:grid-cols-[minmax(0,1fr)_repeat(6,3.75rem)]'

const NOT_HELD = 'You do not hold this yourself, so you cannot grant it.'

interface AbilityGridProps {
  value: readonly string[]
  onChange: (abilities: string[]) => void
  /** Why no ability can be changed. */
  unavailable?: string | false | null
}

/** A grid of collections by verbs, then the workspace's abilities. Only those that the viewer holds can be changed. */
export function AbilityGrid({ value, onChange, unavailable }: AbilityGridProps): ReactNode {
  const { abilities: held, collections } = useDesk()
  // A path that the viewer cannot read keeps its row after its last tick is cleared.
  const [named] = useState(() => value.flatMap((ability) => /^collections\.([^.*]+)\./.exec(ability)?.[1] ?? []))
  const others = [...new Set(named)].filter((path) => !collections.some((each) => each.path === path))
  const rows = [{ path: '*', name: 'All collections' }, ...collections, ...others.map((path) => ({ path, name: path }))]

  function whyUnchangeable(path: string, verb: Verb): string | false {
    if (path !== '*' && value.includes(abilityFor('*', verb))) return 'This comes with “All collections”.'
    return toggleVerb([], path, verb, true).some((ability) => !hasAbility(held, ability)) && NOT_HELD
  }

  return (
    <div className="@container flex flex-col gap-4">
      <div className="rounded-lg border">
        <div aria-hidden className={cn(COLUMNS, 'h-11 border-b text-xs font-medium text-faint @max-lg:hidden')}>
          <span>Collection</span>
          {VERBS.map((verb) => (
            <span key={verb} className="text-center leading-tight">
              {VERB_NAMES[verb]}
            </span>
          ))}
        </div>
        {rows.map(({ path, name }) => (
          <div
            key={path}
            role="group"
            aria-label={name}
            className={cn(COLUMNS, 'grid-cols-[1fr_1fr_auto] border-b py-1.5 last:border-0')}
          >
            <p className="min-w-0 py-1 pr-2 font-medium wrap-anywhere @max-lg:col-span-full">
              <bdi>{name}</bdi>
              {path === '*' && <span className="block text-xs font-normal text-faint">Future ones too</span>}
            </p>
            {VERBS.map((verb) => (
              <AbilityBox
                key={verb}
                label={`${name}: ${VERB_NAMES[verb]}`}
                checked={hasAbility(value, abilityFor(path, verb))}
                unavailable={unavailable || whyUnchangeable(path, verb)}
                onChange={(on) => onChange(toggleVerb(value, path, verb, on))}
                className="w-full py-1.5 @lg:justify-center @lg:gap-0"
              >
                <span className="@lg:hidden">{VERB_NAMES[verb]}</span>
              </AbilityBox>
            ))}
          </div>
        ))}
      </div>
      <div role="group" aria-label="Workspace" className="grid gap-3 px-3 @lg:grid-cols-2">
        {WORKSPACE_ABILITIES.map((ability) => (
          <AbilityBox
            key={ability}
            label={WORKSPACE_ABILITY_NAMES[ability].name}
            checked={value.includes(ability)}
            unavailable={unavailable || (!hasAbility(held, ability) && NOT_HELD)}
            onChange={(on) => onChange(on ? [...value, ability] : value.filter((each) => each !== ability))}
          >
            <span className="font-medium">{WORKSPACE_ABILITY_NAMES[ability].name}</span>
            <span className="block text-xs text-faint">{WORKSPACE_ABILITY_NAMES[ability].covers}</span>
          </AbilityBox>
        ))}
      </div>
    </div>
  )
}

interface AbilityBoxProps {
  label: string
  checked: boolean
  unavailable: string | false
  onChange: (on: boolean) => void
  className?: string
  children: ReactNode
}

/** One ability's checkbox. It is never `disabled`, so that keyboard and touch can both reach the reason. */
function AbilityBox({ label, checked, unavailable, onChange, className, children }: AbilityBoxProps): ReactNode {
  const [tipOpen, setTipOpen] = useState(false)
  return (
    <Tooltip content={unavailable} open={tipOpen} onOpenChange={setTipOpen}>
      <div>
        <Checkbox
          aria-label={label}
          aria-disabled={Boolean(unavailable) || undefined}
          aria-description={unavailable || undefined}
          checked={checked}
          // The tooltip would close on the click that asks for it.
          onClick={(event) => event.stopPropagation()}
          onChange={(event) => (unavailable ? setTipOpen(true) : onChange(event.target.checked))}
          className={cn(unavailable && 'cursor-default [&>input]:opacity-40', className)}
        >
          {children}
        </Checkbox>
      </div>
    </Tooltip>
  )
}
