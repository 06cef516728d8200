'use client'

import type { ReactNode } from 'react'
import { SamplesField } from '@/components/samples/samples-field'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { LIMITS } from '@/lib/platform/limits'
import { AccountForm, type FormAction } from './account-form'
import { NewPasswordField } from './new-password-field'
import { WorkspaceZoneField } from './workspace-zone-field'

export function SetupForm({ action, token }: { action: FormAction; token: string }): ReactNode {
  return (
    <AccountForm action={action} submitLabel="Create account">
      <input type="hidden" name="token" value={token} />
      <Field label="Your name">
        <Input name="name" autoComplete="name" dir="auto" maxLength={LIMITS.nameLength} required autoFocus />
      </Field>
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" required />
      </Field>
      <NewPasswordField label="Password" />
      <Field label="Site name">
        <Input name="siteName" autoComplete="organization" dir="auto" maxLength={LIMITS.nameLength} required />
      </Field>
      <WorkspaceZoneField />
      <SamplesField />
    </AccountForm>
  )
}
