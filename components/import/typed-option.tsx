import { useState, type ReactNode } from 'react'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'

interface TypedOptionProps {
  label: string
  hint: string
  placeholder: string
  value: string | undefined
  /** Parses the typed text, or gives null if it is invalid. */
  read: (typed: string) => string | null
  unreadable: string
  onChange: (value: string | undefined) => void
}

/**
 * A text option that takes effect on Enter or on leaving the field, since half a time or an address is often valid too.
 */
export function TypedOption({
  label,
  hint,
  placeholder,
  value,
  read,
  unreadable,
  onChange,
}: TypedOptionProps): ReactNode {
  const [text, setText] = useState(value ?? '')
  const [invalid, setInvalid] = useState(false)

  function commit(): void {
    const meant = text.trim() ? read(text.trim()) : undefined
    setInvalid(meant === null)
    if (meant === null) return
    setText(meant ?? '')
    if (meant !== value) onChange(meant)
  }

  return (
    <Field label={label} hint={hint} error={invalid ? unreadable : null} className="col-span-full">
      <Input
        value={text}
        placeholder={placeholder}
        autoComplete="off"
        onChange={(event) => setText(event.target.value)}
        onBlur={commit}
        onKeyDown={(event) => event.key === 'Enter' && commit()}
      />
    </Field>
  )
}
