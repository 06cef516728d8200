import { LogOut, UserRound } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { startSignOut } from '@/components/account/sign-out'
import { useDesk } from '@/components/data/desk'
import { Avatar } from '@/components/ui/avatar'
import { Menu, MenuChoices, MenuItem, MenuLink, MenuSeparator } from '@/components/ui/menu'
import type { Theme } from './preferences'
import { SidebarButton } from './sidebar-button'
import { applyTheme, currentTheme, THEMES } from './themes'

export function UserMenu({ signOut }: { signOut: () => Promise<void> }): ReactNode {
  const { viewer, workspace } = useDesk()
  const trigger = (
    <SidebarButton aria-label={`Account: ${viewer.name}`}>
      <Avatar name={viewer.name} />
      <span dir="auto" className="truncate font-medium">
        {viewer.name}
      </span>
    </SidebarButton>
  )
  return (
    <Menu trigger={trigger} side="top" align="start">
      <MenuLink icon={UserRound} href={`/w/${workspace.slug}/settings/account`}>
        Your account
      </MenuLink>
      <MenuSeparator />
      <ThemeChoices />
      <MenuSeparator />
      <MenuItem icon={LogOut} onSelect={() => startSignOut(signOut)}>
        Sign out
      </MenuItem>
    </Menu>
  )
}

/** Mounted only while the menu is open, and so never on the server, where `currentTheme` could not read the DOM. */
function ThemeChoices(): ReactNode {
  const [theme, setTheme] = useState(currentTheme)

  function choose(next: Theme): void {
    setTheme(next)
    applyTheme(next)
  }

  return <MenuChoices label="Theme" value={theme} choices={THEMES} onChange={choose} />
}
