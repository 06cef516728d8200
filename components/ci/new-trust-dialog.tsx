import { useState, type ReactNode } from 'react'
import { ActionDialog } from '@/components/data/action-dialog'
import { useDesk } from '@/components/data/desk'
import { NameField } from '@/components/settings/name-field'
import { Checkbox } from '@/components/ui/checkbox'
import { Field } from '@/components/ui/field'
import { Input, Options, Select } from '@/components/ui/input'
import { may } from '@/lib/identity/access/permissions'
import type { TrustView } from '@/lib/identity/ci/list-trusts'
import { CI_PROVIDERS } from '@/lib/identity/ci/providers'
import { CEILINGS, EMPTY_TRUST, SCOPES, trustInputOf, type TrustDraft } from './trust-draft'

const ID_HINTS = {
  github: 'The number from “gh api repos/OWNER/NAME --jq .id”.',
  gitlab: 'The project ID, under Settings, General.',
}

interface NewTrustDialogProps {
  onCreated: (trust: TrustView) => void
  onClose: () => void
}

export function NewTrustDialog({ onCreated, onClose }: NewTrustDialogProps): ReactNode {
  const [draft, setDraft] = useState(EMPTY_TRUST)
  const change = (changes: Partial<TrustDraft>): void => setDraft({ ...draft, ...changes })
  return (
    <ActionDialog
      title="New CI trust"
      description="It lets one repository’s pipeline schedule the pages of its own commits. It cannot be edited later."
      size="md"
      confirmLabel="Create trust"
      dismissLabel="Cancel"
      unavailable={draft.collections.length === 0 && 'Tick at least one collection.'}
      action="createCiTrust"
      input={trustInputOf(draft)}
      onSuccess={onCreated}
      onClose={onClose}
    >
      <NameField value={draft.name} onChange={(name) => change({ name })} />
      <PipelineFields draft={draft} onChange={change} />
      <CollectionChoice chosen={draft.collections} onChange={(collections) => change({ collections })} />
      <Field label="Editorial ceiling" hint="The pipeline skips any page that is less reviewed than this.">
        <Select
          value={draft.minimumStatus}
          onChange={(event) => change({ minimumStatus: event.target.value as TrustDraft['minimumStatus'] })}
        >
          <Options of={Object.entries(CEILINGS)} />
        </Select>
      </Field>
    </ActionDialog>
  )
}

function PipelineFields({
  draft,
  onChange,
}: {
  draft: TrustDraft
  onChange: (changes: Partial<TrustDraft>) => void
}): ReactNode {
  function choose(provider: TrustDraft['provider']): void {
    onChange({ provider, issuer: CI_PROVIDERS[provider].issuer })
  }
  return (
    <div className="grid gap-4 sm:grid-cols-[10rem_1fr]">
      <Field label="Service">
        <Select value={draft.provider} onChange={(event) => choose(event.target.value as TrustDraft['provider'])}>
          <Options of={Object.entries({ github: CI_PROVIDERS.github.label, gitlab: CI_PROVIDERS.gitlab.label })} />
        </Select>
      </Field>
      <Field label="Issuer" hint="Change it only for a server of your own.">
        <Input
          type="url"
          required
          value={draft.issuer}
          onChange={(event) => onChange({ issuer: event.target.value })}
        />
      </Field>
      <Field label="Repository ID" hint={ID_HINTS[draft.provider]} className="sm:col-span-2">
        <Input
          required
          inputMode="numeric"
          pattern="\s*\d+\s*"
          title="The number, and not the name"
          value={draft.repositoryId}
          onChange={(event) => onChange({ repositoryId: event.target.value })}
        />
      </Field>
      <Field label="Only from">
        <Select
          value={draft.scope}
          onChange={(event) => onChange({ scope: event.target.value as TrustDraft['scope'] })}
        >
          <Options of={Object.entries(SCOPES)} />
        </Select>
      </Field>
      <Field label={`${SCOPES[draft.scope]} name`}>
        <Input required value={draft.scopeName} onChange={(event) => onChange({ scopeName: event.target.value })} />
      </Field>
    </div>
  )
}

function CollectionChoice({ chosen, onChange }: { chosen: string[]; onChange: (paths: string[]) => void }): ReactNode {
  const desk = useDesk()
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 font-medium">Collections</legend>
      <div className="flex flex-wrap gap-x-5 gap-y-1.5 wrap-anywhere">
        {desk.collections
          .filter((collection) => may(desk, 'publish', collection))
          .map(({ path, name }) => (
            <Checkbox
              key={path}
              checked={chosen.includes(path)}
              onChange={({ target }) =>
                onChange(target.checked ? [...chosen, path] : chosen.filter((each) => each !== path))
              }
            >
              <bdi>{name}</bdi>
            </Checkbox>
          ))}
      </div>
    </fieldset>
  )
}
