import { Check, Copy } from 'lucide-react'
import { useRef, useState, type ReactNode } from 'react'
import { Button } from './button'
import { Field } from './field'
import { Input } from './input'

interface CopyFieldProps {
  label: string
  value: string
  /** The value cannot be shown again, so a stray click or Escape does not close its dialog. */
  once?: boolean
}

/** A read-only link or secret with a Copy button. */
export function CopyField({ label, value, once }: CopyFieldProps): ReactNode {
  const input = useRef<HTMLInputElement>(null)
  const [outcome, setOutcome] = useState<'copied' | 'refused' | null>(null)

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(value)
      setOutcome('copied')
    } catch {
      // A page served over plain HTTP has no clipboard.
      input.current?.focus()
      setOutcome('refused')
    }
  }

  return (
    <div data-shown-once={once || undefined} className="flex items-start gap-2">
      <Field
        label={label}
        error={outcome === 'refused' ? 'The browser did not allow it. Copy the selected text yourself.' : null}
        className="grow"
      >
        <Input
          ref={input}
          readOnly
          value={value}
          onFocus={(event) => event.target.select()}
          className="font-mono text-xs"
        />
      </Field>
      <Button
        variant="primary"
        autoFocus
        data-autofocus
        aria-live="polite"
        onClick={() => void copy()}
        className="mt-6.5 shrink-0"
      >
        {outcome === 'copied' ? <Check /> : <Copy />}
        {outcome === 'copied' ? 'Copied' : 'Copy'}
      </Button>
    </div>
  )
}
