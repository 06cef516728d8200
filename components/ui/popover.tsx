import { Popover as Primitive } from 'radix-ui'
import type { ReactElement, ReactNode } from 'react'
import { cn } from './cn'

interface PopoverProps
  extends
    Pick<Primitive.PopoverProps, 'open' | 'onOpenChange' | 'modal'>,
    Pick<Primitive.PopoverContentProps, 'align' | 'side' | 'className' | 'children'> {
  trigger: ReactElement
  /** The popover's name, for a screen reader. */
  label: string
}

export function Popover({
  trigger,
  label,
  open,
  onOpenChange,
  modal,
  align = 'start',
  className,
  ...rest
}: PopoverProps): ReactNode {
  return (
    <Primitive.Root open={open} onOpenChange={onOpenChange} modal={modal}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          {...rest}
          aria-label={label}
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className={cn(
            'overlay max-h-(--radix-popper-available-height) max-w-[calc(100vw-1rem)] overflow-y-auto p-3',
            className,
          )}
        />
      </Primitive.Portal>
    </Primitive.Root>
  )
}
