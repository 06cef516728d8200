'use client'

import type { ReactNode } from 'react'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { LIMITS } from '@/lib/platform/limits'
import { AccountForm, type FormAction } from './account-form'
import { NewPasswordField } from './new-password-field'

interface LinkFormProps {
  action: FormAction
  token: string
  email: string
}

/** The email field is only for the person and their password manager. The server takes the email from the token. */
function LinkFields({ token, email }: Omit<LinkFormProps, 'action'>): ReactNode {
  return (
    <>
      <input type="hidden" name="token" value={token} />
      <Field label="Email">
        <Input value={email} autoComplete="username" readOnly className="bg-hover text-muted" />
      </Field>
    </>
  )
}

export function SignUpForm({ action, ...link }: LinkFormProps): ReactNode {
  return (
    <AccountForm action={action} submitLabel="Create account and join">
      <LinkFields {...link} />
      <Field label="Your name">
        <Input name="name" autoComplete="name" dir="auto" maxLength={LIMITS.nameLength} required autoFocus />
      </Field>
      <NewPasswordField label="Password" />
    </AccountForm>
  )
}

export function JoinForm({ action, signedIn, ...link }: LinkFormProps & { signedIn: boolean }): ReactNode {
  const hint = 'This email has an account. If you did not make it, or have lost its password, tell whoever invited you.'
  return (
    <AccountForm action={action} submitLabel={signedIn ? 'Join' : 'Sign in and join'}>
      <LinkFields {...link} />
      {!signedIn && (
        <Field label="Password" hint={hint}>
          <Input name="password" type="password" autoComplete="current-password" required autoFocus />
        </Field>
      )}
    </AccountForm>
  )
}

export function ResetForm({ action, ...link }: LinkFormProps): ReactNode {
  return (
    <AccountForm action={action} submitLabel="Set password">
      <LinkFields {...link} />
      <NewPasswordField label="New password" autoFocus />
    </AccountForm>
  )
}
