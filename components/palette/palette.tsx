'use client'

import type { ReactNode } from 'react'
import { useShortcut } from '@/components/ui/shortcuts'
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
    // Leaving from over another dialog would lose what was entered in it.
    else if (!document.querySelector('[role=dialog]')) onView('commands')
  })

  const close = (): void => onView(null)
  if (view === 'shortcuts') return <ShortcutsDialog onClose={close} />
  return view && <CommandDialog sources={{ ...sources, showShortcuts: () => onView('shortcuts') }} onClose={close} />
}
