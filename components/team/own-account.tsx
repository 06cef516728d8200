'use client'

import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { NewPasswordField } from '@/components/account/new-password-field'
import { useDesk } from '@/components/data/desk'
import { useAction } from '@/components/data/use-action'
import { SettingsSection } from '@/components/settings/settings-section'
import { Button } from '@/components/ui/button'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { Notice } from '@/components/ui/notice'
import { Card } from '@/components/ui/page-layout'
import { LIMITS } from '@/lib/platform/limits'
import { quoted } from '@/lib/platform/words'

const NO_PASSWORDS = { currentPassword: '', password: '' }

interface OwnAccountProps {
  email: string
  /** The person's role in this workspace. A site administrator may have none. */
  role: string | undefined
  hasPassword: boolean
}

export function OwnAccount({ email, role, hasPassword }: OwnAccountProps): ReactNode {
  const router = useRouter()
  const { viewer, isSiteAdmin } = useDesk()
  const [name, setName] = useState(viewer.name)
  const [passwords, setPasswords] = useState(NO_PASSWORDS)
  const rename = useAction('renameOwnAccount', {
    inlineError: true,
    success: 'Name saved',
    onSuccess: () => router.refresh(),
  })
  const change = useAction('changeOwnPassword', {
    inlineError: true,
    success: 'Password changed. You are signed out everywhere else.',
    onSuccess: () => setPasswords(NO_PASSWORDS),
  })
  const standing = isSiteAdmin || !role ? 'You are a site administrator.' : `Your role here is ${quoted(role)}.`

  return (
    <SettingsSection title="Account" description={`Your account is the same in every workspace. ${standing}`}>
      <CardForm title="Profile" submitLabel="Save name" state={rename} onSubmit={() => rename.mutate({ name })}>
        <Field label="Name" hint="Earlier versions and audit events keep the name that you had then.">
          <Input
            autoComplete="name"
            dir="auto"
            maxLength={LIMITS.nameLength}
            required
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </Field>
        <Field label="Email" hint="You sign in with it. It cannot be changed.">
          <Input value={email} readOnly className="bg-hover text-muted" />
        </Field>
      </CardForm>
      {hasPassword ? (
        <CardForm
          title="Password"
          submitLabel="Change password"
          state={change}
          onSubmit={() => change.mutate(passwords)}
        >
          <input hidden readOnly autoComplete="username" value={email} />
          <Field label="Current password">
            <Input
              type="password"
              autoComplete="current-password"
              required
              value={passwords.currentPassword}
              onChange={(event) => setPasswords({ ...passwords, currentPassword: event.target.value })}
            />
          </Field>
          {/* Nameless, so that a submit before the script has loaded cannot put it in the address. */}
          <NewPasswordField
            label="New password"
            name={undefined}
            value={passwords.password}
            onChange={(event) => setPasswords({ ...passwords, password: event.target.value })}
          />
        </CardForm>
      ) : (
        <Notice title="You use single sign-on">
          This account has no password. To use one instead, ask an admin for a reset link.
        </Notice>
      )}
    </SettingsSection>
  )
}

interface CardFormProps {
  title: string
  submitLabel: string
  state: { isPending: boolean; error: { message: string } | null }
  onSubmit: () => void
  children: ReactNode
}

function CardForm({ title, submitLabel, state, onSubmit, children }: CardFormProps): ReactNode {
  return (
    <Card>
      <form
        className="flex max-w-md flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault()
          onSubmit()
        }}
      >
        <h3 className="text-base font-semibold">{title}</h3>
        {children}
        {state.error && <Notice tone="danger">{state.error.message}</Notice>}
        <Button type="submit" pending={state.isPending} className="self-start">
          {submitLabel}
        </Button>
      </form>
    </Card>
  )
}
