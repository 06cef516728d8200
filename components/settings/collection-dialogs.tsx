import { useState, type ReactNode } from 'react'
import { ActionDialog } from '@/components/data/action-dialog'
import { useDesk } from '@/components/data/desk'
import { useAction } from '@/components/data/use-action'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { Checkbox, Radio } from '@/components/ui/checkbox'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { Notice } from '@/components/ui/notice'
import { suggestSlug } from '@/lib/editing/workspaces/suggest-slug'
import type { Collection } from '@/lib/identity/access/context'
import { LIMITS } from '@/lib/platform/limits'
import { plural, quoted } from '@/lib/platform/words'
import { NameField } from './name-field'
import { publishFromOf, REVIEW_RULES, ruleOf, type ReviewRule } from './review-rules'

interface DialogProps {
  collection: Collection
  onClose: () => void
}

const RULES = Object.keys(REVIEW_RULES) as ReviewRule[]

export function NewCollectionDialog({ onClose }: Omit<DialogProps, 'collection'>): ReactNode {
  const { workspace } = useDesk()
  const [name, setName] = useState('')
  const [typedPath, setTypedPath] = useState<string>()
  const [rule, setRule] = useState<ReviewRule>('draft')
  const [requireSecondApprover, setSecondApprover] = useState(false)
  const path = typedPath ?? suggestSlug(name)
  return (
    <ActionDialog
      title="New collection"
      confirmLabel="Create collection"
      dismissLabel="Cancel"
      action="createCollection"
      input={{ name, path, publishFrom: publishFromOf(rule), requireSecondApprover }}
      success="Collection created"
      onClose={onClose}
    >
      <NameField value={name} onChange={setName} />
      <Field
        label="Path"
        hint={`Its pages are at /site/${workspace.slug}/${path || '…'}. This cannot be changed.`}
        className="wrap-anywhere"
      >
        <Input
          value={path}
          onChange={(event) => setTypedPath(event.target.value.toLowerCase().replaceAll(' ', '-'))}
          maxLength={LIMITS.slugLength}
          autoCapitalize="none"
          spellCheck={false}
          required
        />
      </Field>
      <RuleField value={rule} onChange={setRule} />
      <ApproverField value={requireSecondApprover} onChange={setSecondApprover} />
    </ActionDialog>
  )
}

export function EditCollectionDialog({ collection, onClose }: DialogProps): ReactNode {
  const [name, setName] = useState(collection.name)
  const [rule, setRule] = useState(ruleOf(collection))
  const [requireSecondApprover, setSecondApprover] = useState(collection.requireSecondApprover)
  const update = useAction('updateCollection', { success: 'Collection saved', inlineError: true, onSuccess: onClose })

  // Only what was touched is sent, so that a rename does not undo a colleague's change of rule.
  const newRule = {
    collection: collection.path,
    ...(rule !== ruleOf(collection) && { publishFrom: publishFromOf(rule) }),
    ...(requireSecondApprover !== collection.requireSecondApprover && { requireSecondApprover }),
  }
  const stricter = RULES.indexOf(rule) > RULES.indexOf(ruleOf(collection))
  const tightens = stricter || newRule.requireSecondApprover === true
  const preview = useDeskQuery('previewCollectionUpdate', newRule, { enabled: tightens, placeholderData: undefined })
  const suspends = tightens ? preview.data?.suspends : 0

  return (
    <ConfirmDialog
      title={`Edit ${quoted(collection.name)}`}
      confirmLabel={suspends ? `Save and suspend ${suspends.toLocaleString('en')}` : 'Save changes'}
      dismissLabel="Cancel"
      pending={update.isPending}
      unavailable={suspends === undefined && 'The schedules that this would suspend have not been counted yet.'}
      error={update.error ?? (tightens ? preview.error : null)}
      onConfirm={() => update.mutate({ ...newRule, ...(name !== collection.name && { name }) })}
      onClose={onClose}
    >
      <NameField value={name} onChange={setName} />
      <RuleField value={rule} onChange={setRule} />
      {stricter && suspends !== undefined && (
        <Notice tone={suspends === 0 ? 'neutral' : 'warning'}>{suspensionSentence(suspends, rule)}</Notice>
      )}
      <ApproverField value={requireSecondApprover} onChange={setSecondApprover} />
      {newRule.requireSecondApprover && preview.data && preview.data.needsApproval !== 0 && (
        <Notice tone="warning">
          {preview.data.needsApproval === null
            ? 'Whatever is scheduled'
            : plural(preview.data.needsApproval, 'schedule')}{' '}
          will wait in the queue until a second person approves.
        </Notice>
      )}
    </ConfirmDialog>
  )
}

function suspensionSentence(suspends: number | null, rule: ReviewRule): string {
  if (suspends === 0) return 'No scheduled publication is affected.'
  const which =
    suspends === null ? 'any scheduled publication that falls short of it' : plural(suspends, 'scheduled publication')
  const remedy = rule === 'never' ? 'the rule is loosened' : 'it meets the rule'
  return `This rule suspends ${which}. A suspended page waits in the queue, and does not go out until ${remedy} and someone confirms it.`
}

export function DeleteCollectionDialog({ collection, onClose }: DialogProps): ReactNode {
  return (
    <ActionDialog
      title={`Delete ${quoted(collection.name)}?`}
      description="Roles and tokens lose what they held in it, and its past deployments leave the history. The audit log keeps its events."
      confirmLabel="Delete collection"
      destructive
      action="deleteCollection"
      input={{ collection: collection.path }}
      success="Collection deleted"
      onClose={onClose}
    />
  )
}

function RuleField({ value, onChange }: { value: ReviewRule; onChange: (rule: ReviewRule) => void }): ReactNode {
  return (
    <fieldset className="flex flex-col gap-2.5">
      <legend className="mb-2 font-medium">Review rule</legend>
      {RULES.map((rule) => (
        <Radio key={rule} name="rule" checked={rule === value} onChange={() => onChange(rule)}>
          {REVIEW_RULES[rule].label}
          <span className="block text-xs text-faint">{REVIEW_RULES[rule].covers}</span>
        </Radio>
      ))}
    </fieldset>
  )
}

function ApproverField({ value, onChange }: { value: boolean; onChange: (wanted: boolean) => void }): ReactNode {
  return (
    <Checkbox checked={value} onChange={(event) => onChange(event.target.checked)} className="w-full border-t pt-4">
      Require a second approver
      <span className="block text-xs text-faint">
        Nothing goes out until someone else who may publish approves its version and its time. Unpublishing by hand
        never waits.
      </span>
    </Checkbox>
  )
}
