'use client'

import type { ReactNode } from 'react'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { AccountForm, type FormAction } from './account-form'

export function SignInForm({ action, next }: { action: FormAction; next: string }): ReactNode {
  return (
    <AccountForm action={action} submitLabel="Sign in">
      <input type="hidden" name="next" value={next} />
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" required autoFocus />
      </Field>
      <Field label="Password">
        <Input name="password" type="password" autoComplete="current-password" required />
      </Field>
    </AccountForm>
  )
}
