import { useId, type ComponentProps, type ReactNode } from 'react'
import { Input } from '@/components/ui/input'
import type { FieldProblem } from './use-editor-text'
import { useEditorText } from './use-editor-text'

const QUIET_CONTROL = 'h-7 border-transparent bg-transparent px-2 shadow-none not-read-only:hover:bg-hover'

interface DetailFieldProps extends ComponentProps<'input'> {
  label: string
  field: string
  /** Read-only, even for someone who may edit. */
  fixed?: boolean
  onValue: (value: string) => void
}

/** A label and its field, as two cells of the grid of details. */
export function DetailField({
  label,
  field,
  placeholder,
  fixed,
  onValue,
  children,
  ...rest
}: DetailFieldProps): ReactNode {
  const { problems, readOnly, mayEdit } = useEditorText()
  const problem = problems.find((each) => each.field === field)
  const id = useId()
  return (
    <>
      <label htmlFor={id} className="text-muted">
        {label}
      </label>
      <div className="flex flex-wrap items-center gap-x-1">
        <Input
          {...rest}
          id={id}
          dir="auto"
          autoComplete="off"
          placeholder={mayEdit ? placeholder : 'None'}
          readOnly={readOnly || fixed}
          aria-invalid={problem && true}
          aria-describedby={problem && `${id}-note`}
          onChange={(event) => onValue(event.target.value)}
          className={`${QUIET_CONTROL} w-0 grow text-ellipsis`}
        />
        {children}
        <ProblemNote id={`${id}-note`} problem={problem} />
      </div>
    </>
  )
}

export function ProblemNote({ id, problem }: { id: string; problem: FieldProblem | undefined }): ReactNode {
  return (
    problem && (
      <p id={id} className="w-full py-1 text-xs text-danger">
        {problem.message}
      </p>
    )
  )
}
