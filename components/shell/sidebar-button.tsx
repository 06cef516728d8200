import { ChevronsUpDown } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'

/** Opens one of the sidebar's menus. */
export function SidebarButton({ children, ...rest }: ComponentProps<'button'>): ReactNode {
  return (
    <button
      type="button"
      {...rest}
      className="flex h-9 w-full min-w-0 cursor-pointer items-center gap-2 rounded-md pr-2 pl-1 text-left hover:bg-pressed/60 aria-expanded:bg-pressed"
    >
      {children}
      <ChevronsUpDown className="ml-auto size-3.5 shrink-0 text-faint" />
    </button>
  )
}
