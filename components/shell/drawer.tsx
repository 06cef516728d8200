import { Menu, X } from 'lucide-react'
import { Dialog } from 'radix-ui'
import { useState, type ReactNode } from 'react'
import { buttonStyle } from '@/components/ui/button-style'

/** The sidebar on a phone. */
export function Drawer({ children }: { children: (close: () => void) => ReactNode }): ReactNode {
  const [open, setOpen] = useState(false)
  return (
    <Dialog.Root open={open} onOpenChange={setOpen}>
      <Dialog.Trigger
        aria-label="Open navigation"
        className={buttonStyle({ variant: 'ghost', className: 'size-10 px-0' })}
      >
        <Menu />
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-50 animate-appear bg-scrim" />
        <Dialog.Content
          aria-describedby={undefined}
          className="fixed inset-y-0 left-0 overlay flex w-72 flex-col rounded-none! border-y-0! border-l-0! bg-ground!"
        >
          <Dialog.Title className="sr-only">Navigation</Dialog.Title>
          {children(() => setOpen(false))}
          <Dialog.Close
            aria-label="Close navigation"
            className={buttonStyle({ size: 'icon', className: 'absolute top-2.5 -right-11' })}
          >
            <X />
          </Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  )
}
