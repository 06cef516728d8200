import { Search } from 'lucide-react'
import type { ReactNode } from 'react'
import { buttonStyle } from '@/components/ui/button-style'
import { Key } from '@/components/ui/key'
import { useShortcut, useShortcutLabel } from '@/components/ui/shortcuts'
import { CommandDialog } from './command-dialog'
import { ShortcutsDialog } from './shortcuts-dialog'
import type { CommandSources } from './use-commands'

export type PaletteView = 'commands' | 'shortcuts' | null

interface PaletteProps {
  view: PaletteView
  onView: (view: PaletteView) => void
  sources: Omit<CommandSources, 'showShortcuts'>
}

export function Palette({ view, onView, sources }: PaletteProps): ReactNode {
  useShortcut('k', (event) => {
    // In a document's body the same keys make a link, and the editor has taken them by now.
    if (event.defaultPrevented) return
    event.preventDefault()
    if (view) onView(null)
    // The palette does not open over another dialog, because navigating away would lose what was entered there.
    else if (!document.querySelector('[role=dialog]')) onView('commands')
  })

  const close = (): void => onView(null)
  if (view === 'shortcuts') return <ShortcutsDialog onClose={close} />
  return view && <CommandDialog sources={{ ...sources, showShortcuts: () => onView('shortcuts') }} onClose={close} />
}

const BUTTON_ATTRIBUTES = { type: 'button', 'aria-label': 'Go to or find', 'aria-haspopup': 'dialog' } as const

export function PaletteButton({ onClick }: { onClick: () => void }): ReactNode {
  const shortcut = useShortcutLabel()
  return (
    <button
      {...BUTTON_ATTRIBUTES}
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

/** Opens the palette from a phone's header, which saves opening the drawer first. */
export function PaletteIconButton({ onClick }: { onClick: () => void }): ReactNode {
  return (
    <button
      {...BUTTON_ATTRIBUTES}
      onClick={onClick}
      className={buttonStyle({ variant: 'ghost', className: 'ml-auto size-10 px-0' })}
    >
      <Search />
    </button>
  )
}
