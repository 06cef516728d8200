import { useEffect, useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { cn } from '@/components/ui/cn'
import { Options, SearchInput, Select } from '@/components/ui/input'
import { LIMITS } from '@/lib/platform/limits'

const TYPING_PAUSE_MS = 150

/** A search's text once the typing pauses. Clearing it needs no pause. */
export function useDebounced(text: string): string {
  const [settled, setSettled] = useState(text)
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS)
    return () => clearTimeout(timer)
  }, [text])
  return text && settled
}

interface SearchFilterProps {
  label: string
  value: string
  onChange: (value: string) => void
}

export function SearchFilter({ label, value, onChange }: SearchFilterProps): ReactNode {
  return (
    <SearchInput
      aria-label={label}
      aria-keyshortcuts="/"
      placeholder="Search titles and paths"
      maxLength={LIMITS.searchLength}
      value={value}
      onChange={(event) => onChange(event.target.value)}
      className="w-full sm:w-64"
    />
  )
}

interface SelectFilterProps<Value extends string> {
  label: string
  /** The label of the choice that filters nothing. */
  any: string
  value: Value | null
  choices: readonly { value: Value; label: string }[]
  /** The name of a value from the address that is not among the choices. Default: the value itself. */
  unknown?: string
  onChange: (value: Value | null) => void
}

export function SelectFilter<Value extends string>(props: SelectFilterProps<Value>): ReactNode {
  const { label, any, value, choices, unknown, onChange } = props
  const known = value === null || choices.some((choice) => choice.value === value)
  return (
    <Select
      aria-label={label}
      value={value ?? ''}
      onChange={(event) => onChange((event.target.value || null) as Value | null)}
      className={cn('min-w-0 max-sm:grow max-sm:basis-2/5 sm:max-w-48', value === null && '[&>select]:text-muted')}
    >
      <option value="">{any}</option>
      {!known && <option value={value}>{unknown ?? value}</option>}
      <Options of={choices.map((choice) => [choice.value, choice.label])} />
    </Select>
  )
}

export function CollectionFilter(
  props: Pick<SelectFilterProps<string>, 'value' | 'onChange'> & { any?: string },
): ReactNode {
  const choices = useDesk().collections.map(({ path, name }) => ({ value: path, label: name }))
  if (choices.length < 2 && props.value === null) return null
  return <SelectFilter any="Any collection" {...props} label="Collection" choices={choices} />
}
