import { ChevronDown, Search } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'

export const CONTROL_STYLE = cn(
  'border-line-strong bg-surface text-ink shadow-control placeholder:text-faint h-8 w-full min-w-0 rounded-md border px-2.5',
  'aria-invalid:border-danger disabled:bg-hover disabled:text-muted focus-visible:-outline-offset-1',
)

export function Input({ className, ...rest }: ComponentProps<'input'>): ReactNode {
  return <input {...rest} className={cn(CONTROL_STYLE, className)} />
}

export function SearchInput({ className, ...rest }: ComponentProps<'input'> & { 'aria-label': string }): ReactNode {
  return (
    <span className={cn('relative block', className)}>
      <Search className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-faint" />
      <Input type="search" {...rest} className="pl-8" />
    </span>
  )
}

/** The browser's own select, which is the best one on a phone and works in a plain form. */
export function Select({ className, ...rest }: ComponentProps<'select'>): ReactNode {
  return (
    <span className={cn('relative block', className)}>
      <select {...rest} className={cn(CONTROL_STYLE, 'cursor-pointer appearance-none truncate pr-7')} />
      <ChevronDown className="pointer-events-none absolute top-2.25 right-2 size-3.5 text-faint" />
    </span>
  )
}

/** The choices of a `Select`, each as its value and its label. */
export function Options({ of }: { of: (readonly [string | number, ReactNode])[] }): ReactNode {
  return of.map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ))
}
