import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'

interface ChoiceProps extends Omit<ComponentProps<'input'>, 'type' | 'ref'> {
  /** The visible label. Without one, give `aria-label`. */
  children?: ReactNode
  /** Shows the indeterminate state, for a partly selected list. */
  mixed?: boolean
}

function Choice({
  type,
  children,
  mixed = false,
  className,
  ...rest
}: ChoiceProps & { type: 'checkbox' | 'radio' }): ReactNode {
  return (
    <label
      className={cn('relative z-1 flex w-fit cursor-pointer items-start gap-2 has-disabled:cursor-default', className)}
    >
      <input
        {...rest}
        type={type}
        ref={(input) => {
          if (input) input.indeterminate = mixed
        }}
        className="my-0.5 size-4 shrink-0 cursor-[inherit] accent-accent-solid"
      />
      {children && <span className="min-w-0">{children}</span>}
    </label>
  )
}

export function Checkbox(props: ChoiceProps): ReactNode {
  return <Choice {...props} type="checkbox" />
}

export function Radio(props: Omit<ChoiceProps, 'mixed'>): ReactNode {
  return <Choice {...props} type="radio" />
}
