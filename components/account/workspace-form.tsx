'use client'

import { useState, type ReactNode } from 'react'
import { SamplesField } from '@/components/samples/samples-field'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { suggestSlug } from '@/lib/editing/workspaces/suggest-slug'
import { LIMITS } from '@/lib/platform/limits'
import { AccountForm, type FormAction } from './account-form'
import { WorkspaceZoneField } from './workspace-zone-field'

export function WorkspaceForm({ action }: { action: FormAction }): ReactNode {
  const [name, setName] = useState('')
  const [typedSlug, setTypedSlug] = useState<string>()
  const slug = typedSlug ?? suggestSlug(name)
  return (
    <AccountForm action={action} submitLabel="Create workspace">
      <Field label="Site name">
        <Input
          name="name"
          dir="auto"
          maxLength={LIMITS.nameLength}
          onChange={(event) => setName(event.target.value)}
          required
          autoFocus
        />
      </Field>
      <Field
        label="Address"
        hint={`Readers find it at /site/${slug || '…'}. This cannot be changed.`}
        className="wrap-anywhere"
      >
        <Input
          name="slug"
          value={slug}
          onChange={(event) => setTypedSlug(event.target.value.toLowerCase().replaceAll(' ', '-'))}
          maxLength={LIMITS.slugLength}
          autoCapitalize="none"
          spellCheck={false}
          required
        />
      </Field>
      <WorkspaceZoneField />
      <SamplesField />
    </AccountForm>
  )
}
