import Link from 'next/link'
import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'

const CELL_STYLE = 'px-3 text-left first:pl-4 last:pr-4 md:first:pl-6 md:last:pr-6'

interface TableProps {
  label: string
  /** The `HeadCell`s. Columns are fixed, so give each but the main one a width. */
  head: ReactNode
  /** Dims the rows while others load. */
  busy?: boolean
  children: ReactNode
}

/**
 * A table that runs from edge to edge. On a phone, hide lesser columns with `max-md:hidden` rather than scroll
 * sideways.
 */
export function Table({ label, head, busy, children }: TableProps): ReactNode {
  return (
    <table aria-label={label} aria-busy={busy} className="w-full table-fixed transition-opacity aria-busy:opacity-60">
      <thead>
        <tr className="border-b">{head}</tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  )
}

export function HeadCell({ className, ...rest }: ComponentProps<'th'>): ReactNode {
  return <th scope="col" {...rest} className={cn(CELL_STYLE, 'h-9 text-xs font-medium text-faint', className)} />
}

export function Row({ selected, className, ...rest }: ComponentProps<'tr'> & { selected?: boolean }): ReactNode {
  return <tr {...rest} className={cn('relative border-b', selected ? 'bg-accent-soft' : 'hover:bg-hover', className)} />
}

export function Cell({ className, ...rest }: ComponentProps<'td'>): ReactNode {
  return <td {...rest} className={cn(CELL_STYLE, 'h-11 py-1.5', className)} />
}

/** The row's title, which makes the whole row a link. Checkboxes, and buttons in later cells, stay on top of it. */
export function RowLink({ className, ...rest }: ComponentProps<typeof Link>): ReactNode {
  return (
    <Link
      prefetch={false}
      dir="auto"
      {...rest}
      className={cn(
        'block scroll-my-24 truncate text-left font-medium outline-none after:absolute after:inset-0',
        'after:-outline-offset-2 after:outline-accent focus-visible:after:outline-2',
        className,
      )}
    />
  )
}
