'use client'

import { X } from 'lucide-react'
import { Dialog as Primitive } from 'radix-ui'
import { useState, type ReactNode } from 'react'
import { buttonStyle } from './button-style'
import { cn } from './cn'

const WIDTHS = { sm: 'max-w-md', md: 'max-w-2xl', lg: 'max-w-4xl' }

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

/** Open for as long as it is rendered, so its state starts afresh each time. `data-autofocus` marks where focus starts. */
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
  const [opener] = useState(findOpener)
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay
          data-dialog
          className="fixed inset-0 z-50 flex animate-appear items-end justify-center bg-scrim p-2 pt-16 sm:items-start sm:p-6 sm:pt-[10vh]"
        >
          <Primitive.Content
            {...(description ? {} : { 'aria-describedby': undefined })}
            onOpenAutoFocus={focusMarked}
            onInteractOutside={ignoreToasts}
            onCloseAutoFocus={() => returnFocus(opener)}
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
                <footer className="flex flex-wrap items-center justify-end gap-2 border-t px-5 py-3">{footer}</footer>
              )}
            </form>
            <Primitive.Close
              aria-label="Close"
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

/** A menu's item is gone by the time the dialog closes, so the menu's button stands in for it. */
export function findOpener(): Element | null {
  if (typeof document === 'undefined') return null
  const buttonId = document.activeElement?.closest('[role=menu]')?.getAttribute('aria-labelledby')
  return buttonId ? document.getElementById(buttonId) : document.activeElement
}

/** Radix calls this on a timer, by when the next dialog may be open and being typed in. */
function returnFocus(opener: Element | null): void {
  const inUse = document.activeElement?.closest('[data-dialog]')
  if (opener instanceof HTMLElement && (!inUse || inUse.contains(opener))) opener.focus()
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
