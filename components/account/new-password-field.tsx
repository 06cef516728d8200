import type { ComponentProps, ReactNode } from 'react'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { LIMITS } from '@/lib/platform/limits'

export function NewPasswordField({ label, ...rest }: ComponentProps<'input'> & { label: string }): ReactNode {
  return (
    <Field label={label} hint={`At least ${LIMITS.passwordMinLength} characters.`}>
      <Input
        name="password"
        type="password"
        autoComplete="new-password"
        minLength={LIMITS.passwordMinLength}
        required
        {...rest}
      />
    </Field>
  )
}
