'use client'

import { Search } from 'lucide-react'
import type { ReactNode } from 'react'
import { buttonStyle } from '@/components/ui/button-style'
import { Key } from '@/components/ui/key'
import { useShortcutLabel } from '@/components/ui/shortcuts'

const NAMING = { type: 'button', 'aria-label': 'Go to or find', 'aria-haspopup': 'dialog' } as const

export function PaletteButton({ onClick }: { onClick: () => void }): ReactNode {
  const shortcut = useShortcutLabel()
  return (
    <button
      {...NAMING}
      aria-keyshortcuts="Control+K Meta+K"
      onClick={onClick}
      className="mx-3 mb-1 flex h-8 shrink-0 cursor-pointer items-center gap-2.5 rounded-md border bg-surface pr-1.5 pl-2 text-faint shadow-control hover:text-ink max-md:hidden"
    >
      <Search className="size-4" />
      Go to or find
      <Key className="ml-auto">{shortcut('Mod-k')}</Key>
    </button>
  )
}

/** For a phone's header, where it is one press nearer than in the drawer. */
export function PaletteIconButton({ onClick }: { onClick: () => void }): ReactNode {
  return (
    <button
      {...NAMING}
      onClick={onClick}
      className={buttonStyle({ variant: 'ghost', className: 'ml-auto size-10 px-0' })}
    >
      <Search />
    </button>
  )
}
