'use client'

import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { QueryState } from '@/components/data/query-state'
import { useAction } from '@/components/data/use-action'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { ZoneSelect } from '@/components/time/zone-select'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Field } from '@/components/ui/field'
import { Notice } from '@/components/ui/notice'
import { Card } from '@/components/ui/page-layout'
import type { Workspace } from '@/lib/identity/access/context'
import { localeConsequences } from './locale-consequences'
import { LocaleList } from './locale-list'
import { NameField } from './name-field'
import { SettingsSection } from './settings-section'

type Changes = Partial<Pick<Workspace, 'name' | 'timeZone' | 'locales'>>

export function WorkspaceSettings(): ReactNode {
  const { workspace } = useDesk()
  // Only what was touched is sent, so that a colleague's change to the rest survives.
  const [changes, setChanges] = useState<Changes>({})
  const [confirming, setConfirming] = useState(false)
  const save = useAction('updateWorkspace', {
    success: 'Workspace saved',
    inlineError: true,
    onSuccess() {
      setChanges({})
      setConfirming(false)
    },
  })

  const draft = { ...workspace, ...changes }
  const unchanged = JSON.stringify(draft) === JSON.stringify(workspace)
  const change = (more: Changes): void => setChanges({ ...changes, ...more })
  const mustAsk = localeConsequences(workspace.locales, draft.locales, []).length > 0
  const usage = useDeskQuery('listLocales', {}, { enabled: mustAsk, refetchInterval: false })

  return (
    <SettingsSection title="Workspace" description="The site’s name, its time zone and the languages it is written in.">
      <form
        className="flex max-w-xl flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault()
          if (mustAsk) setConfirming(true)
          else save.mutate(changes)
        }}
      >
        <Card className="flex flex-col gap-5">
          <NameField
            value={draft.name}
            hint={`Readers see it too. The site’s address stays /site/${workspace.slug}.`}
            onChange={(name) => change({ name })}
          />
          <Field
            label="Default time zone"
            hint="The site’s dates are in it, and so is a time given with no zone. Changing it moves nothing that is scheduled."
          >
            <ZoneSelect value={draft.timeZone} onChange={(timeZone) => change({ timeZone })} />
          </Field>
          <LocaleList value={draft.locales} onChange={(locales) => change({ locales })} />
        </Card>
        {save.error && !confirming && <Notice tone="danger">{save.error.message}</Notice>}
        <div className="flex gap-2">
          <Button
            type="submit"
            variant="primary"
            pending={save.isPending}
            unavailable={unchanged && 'Nothing has changed.'}
          >
            Save changes
          </Button>
          {!unchanged && <Button onClick={() => setChanges({})}>Discard</Button>}
        </div>
      </form>
      {confirming && (
        <ConfirmDialog
          title="Change the locales?"
          confirmLabel="Save changes"
          pending={save.isPending}
          unavailable={usage.isPending && 'The pages are still being counted.'}
          error={save.error}
          onConfirm={() => save.mutate(changes)}
          onClose={() => setConfirming(false)}
        >
          <QueryState query={usage} skeletonRows={2}>
            {(used) =>
              localeConsequences(workspace.locales, draft.locales, used).map((each) => <p key={each}>{each}</p>)
            }
          </QueryState>
        </ConfirmDialog>
      )}
    </SettingsSection>
  )
}
