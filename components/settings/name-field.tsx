import type { ReactNode } from 'react'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { LIMITS } from '@/lib/platform/limits'

interface NameFieldProps {
  value: string
  hint?: string
  onChange: (name: string) => void
}

export function NameField({ value, hint, onChange }: NameFieldProps): ReactNode {
  return (
    <Field label="Name" hint={hint}>
      <Input
        dir="auto"
        value={value}
        maxLength={LIMITS.nameLength}
        onChange={(event) => onChange(event.target.value)}
        required
        data-autofocus
      />
    </Field>
  )
}
