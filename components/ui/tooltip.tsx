import { Tooltip as Primitive } from 'radix-ui'
import type { ReactElement, ReactNode } from 'react'

interface TooltipProps extends Pick<Primitive.TooltipProps, 'open' | 'onOpenChange'> {
  /** The tooltip's text. With none, the child stays mounted and nothing is shown. */
  content: ReactNode
  children: ReactElement
}

export function Tooltip({ content, children, open, onOpenChange }: TooltipProps): ReactNode {
  return (
    <Primitive.Root open={open && Boolean(content)} onOpenChange={onOpenChange} disableHoverableContent={!content}>
      <Primitive.Trigger asChild>{children}</Primitive.Trigger>
      {content && (
        <Primitive.Portal>
          <Primitive.Content
            sideOffset={6}
            collisionPadding={8}
            className="z-50 max-w-72 animate-appear rounded-md bg-ink px-2 py-1 text-xs text-surface"
          >
            {content}
          </Primitive.Content>
        </Primitive.Portal>
      )}
    </Primitive.Root>
  )
}
