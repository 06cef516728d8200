import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { readTypedTime } from '@/components/schedule/typed-time'
import { ZoneSelect } from '@/components/time/zone-select'
import { Field } from '@/components/ui/field'
import { takeFocus } from '@/components/ui/focus'
import { Input, Options, Select } from '@/components/ui/input'
import { CalendarOptions } from './calendar-options'
import {
  defaultTimeOf,
  importableCollections,
  readAddress,
  withChange,
  type Choices,
  type ChosenOptions,
} from './choices'
import type { Preview } from './use-preview'
import { FORMAT_NAMES } from './wording'

export interface OptionsProps {
  /** The file's name. */
  name: string
  preview: Preview
  choices: Choices
  onChoices: (choices: Choices) => void
}

export function OptionsPanel({ name, preview, choices, onChoices }: OptionsProps): ReactNode {
  const desk = useDesk()
  const { format, table, options, columnsProblem } = preview
  const collections = importableCollections(desk)
  const time = defaultTimeOf(format, table)
  const change = (changed: ChosenOptions): void => onChoices(withChange(choices, changed))

  return (
    <section
      aria-label="Options"
      className="grid shrink-0 grid-cols-2 content-start gap-x-3 gap-y-4 p-4 max-lg:border-b md:px-6 lg:w-80 lg:border-r"
    >
      <div className="col-span-full">
        <h2 ref={takeFocus} tabIndex={-1} className="text-base font-semibold wrap-anywhere outline-none">
          <bdi>{name}</bdi>
        </h2>
        <p className="mt-0.5 min-h-5 text-muted">{format ? FORMAT_NAMES[format] : table && 'Calendar'}</p>
      </div>
      {collections.length > 0 && (
        <Field label="Collection" className="col-span-full">
          <Select
            value={options.collection ?? ''}
            onChange={(event) => change({ collection: event.target.value || undefined })}
          >
            {format === 'presstime' && <option value="">Each page’s own</option>}
            <Options of={collections.map(({ path, name }) => [path, name])} />
          </Select>
        </Field>
      )}
      {(format ?? table) && format !== 'presstime' && (
        <Field label="Time zone" hint="For the dates that name none." className="col-span-full">
          <ZoneSelect
            value={options.timeZone ?? desk.workspace.timeZone}
            suggested={[desk.workspace.timeZone]}
            onChange={(timeZone) => change({ timeZone })}
          />
        </Field>
      )}
      {time && (
        <TypedOption
          label="Default time"
          hint="For the dates that have none."
          placeholder={time}
          value={options.defaultTime}
          read={(typed) => readTypedTime(typed)?.replace(/:00$/, '') ?? null}
          unreadable="Type a time such as 9:30 or 4pm."
          onChange={(defaultTime) => change({ defaultTime })}
        />
      )}
      {format === 'ghost' && (
        <TypedOption
          label="The old site’s address"
          hint="Ghost leaves it out of links and images. Give it, and they keep working."
          placeholder="https://example.com"
          value={options.siteUrl}
          read={readAddress}
          unreadable="Type an address such as https://example.com."
          onChange={(siteUrl) => change({ siteUrl })}
        />
      )}
      {table && <CalendarOptions table={table} set={choices.set} problem={columnsProblem} onChange={change} />}
    </section>
  )
}

interface TypedOptionProps {
  label: string
  hint: string
  placeholder: string
  value: string | undefined
  /** Parses the typed text, or gives null if it is invalid. */
  read: (typed: string) => string | null
  unreadable: string
  onChange: (value: string | undefined) => void
}

/**
 * A text option that takes effect on Enter or on leaving the field, since half a time or an address is often valid too.
 */
function TypedOption({ label, hint, placeholder, value, read, unreadable, onChange }: TypedOptionProps): ReactNode {
  const [text, setText] = useState(value ?? '')
  const [invalid, setInvalid] = useState(false)

  function commit(): void {
    const meant = text.trim() ? read(text.trim()) : undefined
    setInvalid(meant === null)
    if (meant === null) return
    setText(meant ?? '')
    if (meant !== value) onChange(meant)
  }

  return (
    <Field label={label} hint={hint} error={invalid ? unreadable : null} className="col-span-full">
      <Input
        value={text}
        placeholder={placeholder}
        autoComplete="off"
        onChange={(event) => setText(event.target.value)}
        onBlur={commit}
        onKeyDown={(event) => event.key === 'Enter' && commit()}
      />
    </Field>
  )
}
