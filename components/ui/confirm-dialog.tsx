import type { ReactNode } from 'react'
import { Button } from './button'
import { Dialog, type DialogProps } from './dialog'
import { bringIntoView } from './focus'
import { Notice } from './notice'

interface ConfirmDialogProps extends Pick<DialogProps, 'title' | 'description' | 'size' | 'onClose' | 'children'> {
  confirmLabel: string
  dismissLabel?: string
  /** Colours the confirming button red, and starts the focus on the dismissing one. */
  destructive?: boolean
  pending?: boolean
  /** Why it cannot be confirmed. */
  unavailable?: string | false
  error?: { message: string } | null
  onConfirm: () => void
}

/** Asks before something that matters. It stays open while the work runs, and shows the failure if there is one. */
export function ConfirmDialog({
  confirmLabel,
  dismissLabel = 'Go back',
  destructive = false,
  pending,
  unavailable,
  error,
  onConfirm,
  children,
  ...dialog
}: ConfirmDialogProps): ReactNode {
  const footer = (
    <>
      <Button onClick={dialog.onClose} data-autofocus={destructive || undefined}>
        {dismissLabel}
      </Button>
      <Button
        type="submit"
        variant={destructive ? 'danger' : 'primary'}
        pending={pending}
        unavailable={unavailable}
        data-autofocus
      >
        {confirmLabel}
      </Button>
    </>
  )
  return (
    <Dialog {...dialog} onSubmit={onConfirm} footer={footer}>
      {children}
      {error && (
        <div ref={bringIntoView}>
          <Notice tone="danger">{error.message}</Notice>
        </div>
      )}
    </Dialog>
  )
}
