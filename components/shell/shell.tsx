'use client'

import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { useSets } from '@/components/documents/use-sets'
import { Palette, PaletteButton, PaletteIconButton, type PaletteView } from '@/components/palette/palette'
import { ClockProvider } from '@/components/time/clock'
import { buttonStyle } from '@/components/ui/button-style'
import type { DeskStatus } from '@/lib/api/desk-status'
import type { SetView } from '@/lib/editing/documents/list-sets'
import { Banner } from './banner'
import { DeskClock } from './desk-clock'
import { Drawer } from './drawer'
import { Navigation } from './navigation'
import { PauseBanner } from './pause-banner'
import { UserMenu } from './user-menu'
import { WorkspaceSwitcher, type WorkspaceSwitcherProps } from './workspace-switcher'

interface ShellProps extends WorkspaceSwitcherProps {
  firstStatus: DeskStatus
  firstSets: SetView[]
  signOut: () => Promise<void>
  children: ReactNode
}

export function Shell({ firstStatus, firstSets, workspaces, signOut, children }: ShellProps): ReactNode {
  const { workspace } = useDesk()
  const { data: status = firstStatus, error } = useDeskQuery(
    'deskStatus',
    {},
    { first: { input: {}, data: firstStatus } },
  )
  const sets = useSets(firstSets)
  const [palette, setPalette] = useState<PaletteView>(null)
  const openPalette = (): void => setPalette('commands')

  const sidebar = (onNavigate?: () => void): ReactNode => (
    <>
      <div className="flex h-13 shrink-0 items-center px-3">
        <WorkspaceSwitcher workspaces={workspaces} />
      </div>
      <PaletteButton onClick={openPalette} />
      <Navigation sets={sets} waiting={status.waiting} unread={status.unread} onNavigate={onNavigate} />
      <div className="p-3">
        <DeskClock />
        <UserMenu signOut={signOut} />
      </div>
    </>
  )

  return (
    <ClockProvider now={status.now}>
      <a href="#main" className={buttonStyle({ className: 'fixed top-2 left-2 z-50 not-focus:-top-16' })}>
        Skip to content
      </a>
      <div className="flex min-h-dvh max-md:flex-col">
        <aside aria-label="Sidebar" className="sticky top-0 flex h-dvh w-58 shrink-0 flex-col border-r max-md:hidden">
          {sidebar()}
        </aside>
        <header className="sticky top-0 z-20 flex h-12 shrink-0 items-center gap-1 border-b bg-ground px-1 md:hidden">
          <Drawer>{sidebar}</Drawer>
          <span dir="auto" className="truncate text-base font-semibold">
            {workspace.name}
          </span>
          <PaletteIconButton onClick={openPalette} />
        </header>
        <main id="main" tabIndex={-1} className="flex min-w-0 grow flex-col bg-surface outline-none">
          <Banner failure={error} health={status.scheduler} />
          <PauseBanner status={status} />
          {children}
        </main>
      </div>
      <Palette view={palette} onView={setPalette} sources={{ sets, workspaces, signOut }} />
    </ClockProvider>
  )
}
