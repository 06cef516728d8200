import { useRouter } from 'next/navigation'
import { useState, useTransition, type ReactNode } from 'react'
import { ActionDialog } from '@/components/data/action-dialog'
import { useDesk } from '@/components/data/desk'
import { cn } from '@/components/ui/cn'
import { Field } from '@/components/ui/field'
import { CONTROL_STYLE, Input } from '@/components/ui/input'
import { LIMITS } from '@/lib/platform/limits'
import type { ReleaseSummary } from '@/lib/publishing/releases/release-view'
import { releaseHref } from './addresses'

const UNNAMED = 'Name the release first.'

interface Naming {
  name: string
  note: string
}

export function NewReleaseDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { slug } = useDesk().workspace
  const router = useRouter()
  const [naming, setNaming] = useState({ name: '', note: '' })
  const [isLeaving, leave] = useTransition()
  return (
    <ActionDialog
      title="New release"
      description="It starts with no pages and no date, and nothing in it reaches readers until all of it does."
      confirmLabel="Create release"
      action="createRelease"
      input={naming}
      unavailable={!naming.name.trim() && UNNAMED}
      pending={isLeaving}
      onSuccess={({ id }) => leave(() => router.replace(releaseHref(slug, id)))}
      onClose={onClose}
    >
      <NamingFields value={naming} onChange={setNaming} />
    </ActionDialog>
  )
}

/** Sends only the fields that were changed here, so that it undoes nobody's change to the other. */
export function RenameDialog({ release, onClose }: { release: ReleaseSummary; onClose: () => void }): ReactNode {
  const [opened] = useState({ name: release.name, note: release.note ?? '' })
  const [naming, setNaming] = useState(opened)
  const changed = (field: keyof Naming): string | undefined =>
    naming[field] === opened[field] ? undefined : naming[field]
  return (
    <ActionDialog
      title="Rename release"
      description="Readers see neither the name nor the note, so this holds nothing up."
      confirmLabel="Save"
      action="updateRelease"
      input={{ releaseId: release.id, name: changed('name'), note: changed('note') }}
      unavailable={!naming.name.trim() && UNNAMED}
      onClose={onClose}
    >
      <NamingFields value={naming} onChange={setNaming} />
    </ActionDialog>
  )
}

function NamingFields({ value, onChange }: { value: Naming; onChange: (naming: Naming) => void }): ReactNode {
  return (
    <>
      <Field label="Name" hint="Everyone who may edit one of its pages sees the name.">
        <Input
          data-autofocus
          dir="auto"
          maxLength={LIMITS.nameLength}
          placeholder="Spring launch"
          value={value.name}
          onChange={(event) => onChange({ ...value, name: event.target.value })}
        />
      </Field>
      <Field label="Note" hint="Optional. Only those who may publish see it.">
        <textarea
          dir="auto"
          rows={3}
          maxLength={LIMITS.noteLength}
          value={value.note}
          onChange={(event) => onChange({ ...value, note: event.target.value })}
          className={cn(CONTROL_STYLE, 'h-auto py-1.5')}
        />
      </Field>
    </>
  )
}
