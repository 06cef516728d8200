import type { ReactNode } from 'react'
import { buttonStyle } from '@/components/ui/button-style'

/** A plain link, because Next.js would prefetch its own and so begin a sign-in. */
export function SsoLink({ label, next }: { label: string; next: string }): ReactNode {
  return (
    <a
      href={`/login/sso?${new URLSearchParams({ next })}`}
      className={buttonStyle({ size: 'lg', className: 'h-auto min-h-10 py-2 text-center whitespace-normal' })}
    >
      {label}
    </a>
  )
}

export function OrWithPassword(): ReactNode {
  return (
    <p className="flex items-center gap-3 text-muted">
      <span className="grow border-t border-current/20" />
      or
      <span className="grow border-t border-current/20" />
    </p>
  )
}
