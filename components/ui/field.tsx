import { Slot } from 'radix-ui'
import { useId, type ReactElement, type ReactNode } from 'react'
import { cn } from './cn'

interface FieldProps {
  label: string
  hint?: ReactNode
  /** Takes the hint's place, and marks the control invalid. */
  error?: string | null
  className?: string
  /** One control, which is given its id and description. */
  children: ReactElement
}

export function Field({ label, hint, error, className, children }: FieldProps): ReactNode {
  const id = useId()
  const noteId = `${id}-note`
  const note = error || hint
  return (
    <div className={cn('flex min-w-0 flex-col gap-1.5', className)}>
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <Slot.Root id={id} aria-describedby={note ? noteId : undefined} aria-invalid={error ? true : undefined}>
        {children}
      </Slot.Root>
      {note && (
        <p
          id={noteId}
          role={error ? 'alert' : undefined}
          className={cn('text-xs', error ? 'text-danger' : 'text-faint')}
        >
          {note}
        </p>
      )}
    </div>
  )
}
