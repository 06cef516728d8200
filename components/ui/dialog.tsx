import { X } from 'lucide-react'
import { Dialog as Primitive } from 'radix-ui'
import { useRef, useState, type MouseEvent, type ReactNode } from 'react'
import { buttonStyle } from './button-style'
import { cn } from './cn'
import { findOpeners, noteOpeners, returnFocus } from './opener'

const WIDTHS = { sm: 'max-w-md', md: 'max-w-2xl', lg: 'max-w-4xl' }

/** Matches a one-time secret, or a pending button whose answer may be one. */
const BLOCKS_DISMISSAL = '[data-shown-once], button[aria-busy]'

export interface DialogProps {
  title: string
  description?: ReactNode
  size?: keyof typeof WIDTHS
  onClose: () => void
  /** Makes the dialog a form, so that Enter presses the footer's submit button. */
  onSubmit?: () => void
  footer?: ReactNode
  children?: ReactNode
}

/**
 * A dialog is open for as long as it is rendered, so its state starts afresh each time. `data-autofocus` marks where
 * focus starts. While it waits for an answer or shows a one-time secret, only its buttons close it.
 */
export function Dialog({
  title,
  description,
  size = 'sm',
  onClose,
  onSubmit,
  footer,
  children,
}: DialogProps): ReactNode {
  // Radix returns focus to its own trigger, and a dialog opened by state has none.
  const [openers] = useState(findOpeners)
  const content = useRef<HTMLDivElement>(null)

  function stayIfNeeded(event: Event): void {
    if (content.current?.querySelector(BLOCKS_DISMISSAL)) event.preventDefault()
  }

  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay
          data-dialog
          ref={(dialog) => noteOpeners(dialog, openers)}
          className="fixed inset-0 z-50 flex animate-appear items-end justify-center bg-scrim p-2 pt-16 sm:items-start sm:p-6 sm:pt-[10vh]"
        >
          <Primitive.Content
            {...(description ? {} : { 'aria-describedby': undefined })}
            ref={content}
            onOpenAutoFocus={focusMarked}
            onEscapeKeyDown={stayIfNeeded}
            onPointerDownOutside={stayIfNeeded}
            onInteractOutside={ignoreToasts}
            onCloseAutoFocus={() => returnFocus(openers)}
            className={cn('relative overlay flex max-h-full w-full flex-col rounded-xl', WIDTHS[size])}
          >
            <header className="px-5 pt-4 pr-12 pb-3">
              <Primitive.Title className="text-lg font-semibold tracking-tight wrap-anywhere">{title}</Primitive.Title>
              {description && (
                <Primitive.Description className="mt-1 wrap-anywhere text-muted">{description}</Primitive.Description>
              )}
            </header>
            <form
              className="flex min-h-0 flex-col"
              onSubmit={(event) => {
                event.preventDefault()
                // React would carry the event through the portal, to a form on the page behind.
                event.stopPropagation()
                onSubmit?.()
              }}
            >
              <div className="flex min-h-0 flex-col gap-4 overflow-y-auto px-5 pt-1 pb-5 empty:pb-1">{children}</div>
              {footer && (
                <footer
                  onClickCapture={ignoreSecondClick}
                  className="flex flex-wrap items-center justify-end gap-2 border-t px-5 py-3"
                >
                  {footer}
                </footer>
              )}
            </form>
            <Primitive.Close
              aria-label="Close"
              onClickCapture={ignoreSecondClick}
              className={buttonStyle({ variant: 'ghost', size: 'icon', className: 'absolute top-3 right-3' })}
            >
              <X />
            </Primitive.Close>
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  )
}

/** The second half of a double click would press whichever button the first half has put under the pointer. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2) return
  event.preventDefault()
  event.stopPropagation()
}

function ignoreToasts(event: Event): void {
  if (event.target instanceof Element && event.target.closest('[data-sonner-toaster]')) event.preventDefault()
}

function focusMarked(event: Event): void {
  const marked = event.target instanceof Element && event.target.querySelector<HTMLElement>('[data-autofocus]')
  if (!marked) return
  event.preventDefault()
  marked.focus()
  if (marked instanceof HTMLInputElement) marked.select()
}
