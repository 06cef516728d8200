import type { ReactNode } from 'react'
import { Button } from './button'
import { CopyField } from './copy-field'
import { Dialog, type DialogProps } from './dialog'

interface SecretDialogProps extends Pick<DialogProps, 'title' | 'description' | 'onClose'> {
  label: string
  secret: string
  /** Says how to use the secret. */
  children: ReactNode
}

/** Hands over a secret that cannot be shown again. */
export function SecretDialog({ label, secret, children, ...dialog }: SecretDialogProps): ReactNode {
  return (
    <Dialog {...dialog} footer={<Button onClick={dialog.onClose}>Done</Button>}>
      <CopyField once label={label} value={secret} />
      {children}
    </Dialog>
  )
}
