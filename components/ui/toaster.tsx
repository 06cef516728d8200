import { CircleAlert, CircleCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { Toaster as Sonner } from 'sonner'

/** Shows what is passed to `toast` from sonner. */
export function Toaster(): ReactNode {
  return (
    <Sonner
      position="bottom-right"
      className="pointer-events-auto font-sans!"
      icons={{
        success: <CircleCheck className="size-4 text-success" />,
        error: <CircleAlert className="size-4 text-danger" />,
      }}
      toastOptions={{
        unstyled: true,
        classNames: {
          toast:
            'bg-raised text-ink shadow-overlay flex w-full items-start gap-2.5 rounded-lg border px-3.5 py-3 text-sm',
          icon: 'mt-0.5 shrink-0 empty:hidden',
          content: 'min-w-0 grow wrap-anywhere',
          description: 'text-muted',
          actionButton: 'link text-accent shrink-0 cursor-pointer font-medium',
        },
      }}
    />
  )
}
