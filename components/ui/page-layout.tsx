import { ChevronRight } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'
import { Link } from './link'
import { Logo } from './logo'

interface PageHeaderProps {
  title: ReactNode
  /** The screen that this one belongs to. */
  parent?: { label: string; href: string }
  /** Beside the title: a badge, a count. */
  children?: ReactNode
  actions?: ReactNode
}

export function PageHeader({ title, parent, actions, children }: PageHeaderProps): ReactNode {
  return (
    <header className="top-0 z-10 flex min-h-13 shrink-0 flex-wrap items-center gap-x-4 gap-y-2 border-b bg-surface px-4 py-2 md:sticky md:px-6">
      <div className={cn('flex min-w-0 grow items-center gap-2', parent && children ? 'basis-72' : 'basis-40')}>
        {parent && (
          <>
            <Link
              href={parent.href}
              className="max-w-16 shrink-0 truncate rounded-sm text-base text-muted hover:text-ink sm:max-w-40"
            >
              {parent.label}
            </Link>
            <ChevronRight className="size-3.5 shrink-0 text-faint" />
          </>
        )}
        <h1 dir="auto" className="truncate text-base font-semibold">
          {title}
        </h1>
        {children}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </header>
  )
}

/** The row of filters under a header. */
export function Toolbar({ className, ...rest }: ComponentProps<'div'>): ReactNode {
  return <div {...rest} className={cn('flex flex-wrap items-center gap-2 border-b px-4 py-2.5 md:px-6', className)} />
}

/** Padded content. A table goes outside it. */
export function PageBody({ className, ...rest }: ComponentProps<'div'>): ReactNode {
  return <div {...rest} className={cn('flex flex-col gap-6 p-4 md:p-6', className)} />
}

export function Card({ className, ...rest }: ComponentProps<'section'>): ReactNode {
  return <section {...rest} className={cn('rounded-xl border bg-raised p-4 shadow-control md:p-5', className)} />
}

/** A page outside any workspace, such as sign-in: one card in the middle of the window. */
export function StandalonePage({
  title,
  description,
  children,
}: {
  title: string
  description?: ReactNode
  children: ReactNode
}): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh w-full max-w-104 flex-col justify-center px-4 pt-10 pb-[12vh]">
      <Logo className="mx-auto size-10" />
      <h1 className="mt-5 text-center text-xl font-semibold tracking-tight">{title}</h1>
      {description && <p className="mt-1.5 text-center text-base text-balance text-muted">{description}</p>}
      <Card className="mt-7 flex flex-col gap-4 md:p-6">{children}</Card>
    </main>
  )
}
